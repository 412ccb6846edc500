import { beforeAll, expect, test } from "vitest";
import { zipText } from "../../../../test/documents/read.ts";
import { wordFile } from "../../../../test/documents/word.ts";
import { SAMPLE_PARTS, SAMPLES } from "../../../../test/documents/word-samples.ts";
import { useServer } from "../../../../test/harness.ts";
import { program } from "../../../../test/programs.ts";

const server = useServer();
let sample: string;

beforeAll(async () => {
  sample = await wordFile(SAMPLE_PARTS);
});

/** The words of text, Markdown or HTML on one line, with raised and lowered digits as Unicode has them. */
function words(markup: string) {
  const shifted = (digits: string) => (_: string, digit: string) => [...digits][Number(digit)] ?? "";
  return markup
    .replace(/<sup\b[^>]*>(\d)<\/sup>/g, shifted("⁰¹²³⁴⁵⁶⁷⁸⁹"))
    .replace(/<sub\b[^>]*>(\d)<\/sub>/g, shifted("₀₁₂₃₄₅₆₇₈₉"))
    .replace(/<\/?(?:a|span|font)\b[^>]*>|\\/g, "")
    .replace(/\[([^\]]*)\]\(http[^)]*\)/g, "$1")
    .replace(/<[^>]*>|[-+=:]{3,}|\||^#+/gm, " ")
    .replace(/&#8209;|\u2011/g, "-")
    .replace(/\s+/g, " ");
}

async function textAs(source: string, target: string) {
  const { path, content } = await server.convert(source, target);
  if (target !== "epub") return content.toString();
  const chapters = (await program(["bsdtar", "-tf", path])).match(/^.*html$/gm) ?? [];
  const pages = await Promise.all(chapters.sort().map((chapter) => zipText(path, chapter)));
  return pages.map((page) => page.slice(page.indexOf("<body"))).join("");
}

test.each(["txt", "md", "epub", "html"])("what Word shows reaches %s, and nothing else does", async (target) => {
  const text = await textAs(sample, target);
  const shown = words(text);
  expect(SAMPLES.map(([, expected]) => words(expected)).filter((expected) => !shown.includes(expected))).toEqual([]);
  expect(text).not.toMatch(/unseen|MERGEFIELD/);
  if (target !== "txt") expect(text).toContain("https://example.org/lease#rent");
});
