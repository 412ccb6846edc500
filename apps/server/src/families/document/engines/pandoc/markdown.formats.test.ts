import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mathml } from "../../../../../test/documents/books.ts";
import { zipText } from "../../../../../test/documents/read.ts";
import { useServer } from "../../../../../test/harness.ts";
import { program } from "../../../../../test/programs.ts";

const server = useServer();

async function converted(name: string, content: string, target: string) {
  const result = await server.convert({ name, content }, target);
  expect(result.warnings.filter((code) => /^content_|^hidden_/.test(code))).toEqual([]);
  return { ...result, text: result.content.toString() };
}

function expectParts(text: string, parts: string[]) {
  expect(
    parts.filter((part) => !text.includes(part)),
    text,
  ).toEqual([]);
}

test("a Word table with a divided head and long cells becomes a pipe table without padding", async () => {
  const long = "word ".repeat(30).trim();
  const page = `<!doctype html><blockquote><table><thead><tr><th rowspan=2>Port<th colspan=2>Q1<tr><th>Units<th>Value
    <tbody><tr><td>Oslo|Nord<td><p>one<p>two<td>${long}</table></blockquote>`;
  const table = ["| Port | Q1 / Units | Q1 / Value |", "| --- | --- | --- |", `| Oslo\\|Nord | one<br>two | ${long} |`];
  expect((await converted("a.html", page, "md")).text).toBe(table.map((line) => `> ${line}\n`).join(""));
  const { content } = await server.convert((await converted("a.html", page, "docx")).path, "md");
  expect(content.toString()).toContain(table.join("\n"));
});

describe("Markdown as a source", () => {
  test("prices, ranges and punctuation stay as they were typed", async () => {
    const lines = [
      "Berths cost $5-$10 a night, or $20 ($200/year), so save ~$40.",
      "From 5$ to 6$, or $5, or 6$.",
      "US$5/$.50 and $HOME/$USER and $(a)$(b)",
      "Rated $$ for lunch and $$ for dinner, or $$$.",
      `"Quotes" -- it's... (c) 2^10^ H~2~O 5~10 and 20~30 ~/a:~/b @ann`,
      "At 10:100:20 on fe80::a:b:c with :no_such_code:",
      "a. No list",
      "2*3*4 and 2**8 or 2**16 and a*b + c*d",
      "Term : no definition",
      "List<String> for <your name> and the <script> tag",
    ];
    const { text } = await converted("a.md", lines.join("\n\n"), "txt");
    expect(text.trim().split("\n\n")).toEqual(lines);
  });

  test("a stray tag or bar costs no words", async () => {
    const source = "<b>If</b> a<b and c>d\n\n| Sign | Use |\n|-|-|\n| `x|y` | either |\n| z | one | two |";
    const { text } = await converted("a.md", source, "txt");
    expectParts(text.replace(/ +/g, " "), ["If a<b and c>d", "x|y either", "z one | two"]);
  });

  test("a centred heading is centred, and the text below it is not", async () => {
    const source = '<h1 align="center">Tides</h1>\n\nBody';
    const { path } = await converted("a.md", source, "docx");
    expect(await zipText(path, "word/document.xml")).toContain('"Heading1Centered"');
    expect(await program(["pandoc", path, "--to=gfm"])).toBe("# Tides\n\nBody\n");
    const chapter = await zipText((await converted("a.md", source, "epub")).path, "EPUB/text/ch001.xhtml");
    expectParts(chapter, ['<h1 class="align-center"', ".align-center{text-align:center}", "{text-align:inherit}"]);
  });

  test("mathematics is found in each of GitHub's spellings", async () => {
    const source =
      "$a_1 * b_2 * c$, ($x$), $`y^2`$, 设$z$为 H$_2$O\n\n$$\nu\n= v\n- w\n$$\n\n```math\nq\n```\n\n`$no$` \\$no$";
    const { text } = await converted("a.md", source, "html");
    const formulas = [...text.matchAll(/x-tex">([^<]*)/g)].map(([, tex]) => tex);
    expect(formulas).toEqual(["a_1 * b_2 * c", "x", "y^2", "z", "u\n= v\n- w", "q"]);
    expect(text).toContain("H<sub>2</sub>O");
  });

  const rich = `---
title: Log
vessel: Petrel
---

10<sup>3</sup> H<sub>2</sub>O <del>90</del> ~80~ <a href="https://example.com/">lab</a><br><kbd>Ctrl</kbd> :anchor:
2$\\frac{1}{2}$ <span hidden>unseen words</span> note[^A]

> [!WARNING]
> Reef

<details><summary>More</summary>

- [x] Folded

</details>

<table><tr><th>Port<th>Fee<tr><td rowspan=2>Oslo<td>$x^2$<tr><td>85</table>

[^a]: Aside`;

  test("its HTML keeps its meaning in Word", async () => {
    const { path } = await converted("a.md", rich, "docx");
    const text = await program(["pandoc", path, "--to=markdown", "--wrap=none"]);
    expectParts(text, ["Petrel", "10^3^ H~2~O ~~90~~ ~~80~~ [lab](https://example.com/)\\\n`Ctrl` ⚓", "[^1]: Aside"]);
    expectParts(text, ["**Warning**", "**More**", "Folded"]);
    expect([text.match(/Oslo|85|unseen/g), await zipText(path, "word/document.xml")]).toEqual([
      ["Oslo", "85"],
      expect.stringContaining("<w:vMerge"),
    ]);
  });

  test("and in plain text", async () => {
    const { text } = await converted("a.md", rich, "txt");
    expectParts(text, ["10³ H₂O ~~90~~ ~~80~~ lab\nCtrl ⚓ 2 1/2 note[1]", "☒ Folded", "lab: https://example.com/"]);
  });

  test("an equation in a slide's table leaves the file well formed", async () => {
    const { path } = await converted("a.md", "## Fees\n\n| a |\n|---|\n| $x^2$ |", "pptx");
    expect(await zipText(path, "ppt/slides/slide1.xml")).toContain("x²");
  });

  test("a table in a list reaches the slides", async () => {
    const { path } = await converted("a.md", "## Fees\n\n- Ports\n\n  | Oslo |\n  |---|\n  | 85 |", "pptx");
    expect(await zipText(path, "ppt/slides/slide1.xml")).toMatch(/<a:tbl>.*Oslo.*85/s);
  });
});

describe("HTML as a source", () => {
  test("text holds what a browser shows", async () => {
    const page = `<!doctype html><title>Tab</title><style>
.gone, #old > b { display: none } .back { display: inline !important } @media print { p { display: none } }
@media (max-width: 600px) { .wide { display: none } } .up { vertical-align: super } .was { text-decoration: line-through }
.spoken { position: absolute; left: -9999px } h2 { counter-increment: part } h2::before { content: counter(part, upper-roman) ". " }
</style><h2>Fees</h2><p class="wide">Pay <span class="gone">secret</span><span class="was">90</span> 10<span class="up">6</span>
<span class="gone back">now</span><span class="spoken">aloud</span><i style="visibility: hidden">veiled</i><template>later</template>
<p><input type="checkbox" checked>Paid <input value="Ann"> <select><option>No<option selected>Yes</select><input type="hidden" value="key">
<ol reversed><li>Second<li>First</ol><p><span style="display: none">${mathml("<msqrt><mi>x</mi></msqrt>")}</span><span aria-hidden="true">drawn</span>`;
    const { text } = await converted("a.html", page, "txt");
    expect(text.trim().split("\n\n")).toEqual([
      "I. Fees",
      "Pay ~~90~~ 10⁶ now",
      "☒ Paid Ann Yes",
      "2. Second",
      "1. First",
      "√x",
    ]);
  });
});

describe("Markdown as a target", () => {
  test("every table is a pipe table, and lists keep their labels", async () => {
    const page = `<table><tr><td>Port<td colspan=2>Address<tr><td rowspan=2><code>a|b</code><td>Quay 1<br>Norway<td>12
<tr><td><ol type=a><li>North<li>South</ol><td>7</table><ol type=i start=4><li>Fourth</ol>`;
    const { text } = await converted("a.html", page, "md");
    expectParts(text.replace(/ +/g, " "), [
      "| Port | Address | |",
      "| `a\\|b` | Quay 1<br>Norway | 12 |",
      "North<br>b. South | 7 |",
      "iv. Fourth",
    ]);
  });

  test("any text, with any emphasis, reads back as it was", async () => {
    const signs = [..."*_~`$#&<>[]()!\\|:-+=.\"'^@1aé東。"];
    const phrases = ["&amp;", "&#35;", ":smile:", "1.", "2)", "---", "[^1]", "[x]", "<b>", "$x$", "~~", " ", " ", "\n"];
    const piece = fc.record({
      tag: fc.constantFrom("span", "span", "strong", "em", "del", "sup"),
      text: fc.array(fc.constantFrom(...signs, ...phrases), { minLength: 1, maxLength: 4 }).map((all) => all.join("")),
    });
    const paragraphs = fc
      .sample(fc.array(piece, { minLength: 1, maxLength: 5 }), { seed: 14, numRuns: 400 })
      .filter((pieces) => pieces.some(({ text }) => text.trim()));
    const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", "<br>");
    const page = paragraphs
      .map((pieces) => `<p>${pieces.map(({ tag, text }) => `<${tag}>${escaped(text)}</${tag}>`).join("")}</p>`)
      .join("");
    // Each character with the tag around it, and each paragraph on a line.
    const characters = (html: string) =>
      program(
        [
          "python3",
          "-c",
          `import sys, lxml.html
for block in lxml.html.document_fromstring(sys.stdin.read()).body:
    def tag(text): return (text.getparent().getparent() if text.is_tail else text.getparent()).tag.replace("span", "p")
    print(block.tag, *(f"{tag(text)}:{one}" for text in block.xpath(".//text()") for one in "".join(text.split())))`,
        ],
        { input: html },
      );
    const { text } = await converted("a.html", `<!doctype html>${page}`, "md");
    const github = `import sys, cmarkgfm
print(cmarkgfm.markdown_to_html_with_extensions(sys.stdin.read(), cmarkgfm.Options.CMARK_OPT_UNSAFE, ["table", "strikethrough"]))`;
    const expected = await characters(page);
    expect(await characters(await program(["python3", "-c", github], { input: text }))).toBe(expected);
    expect(await characters((await converted("a.md", text, "html")).text)).toBe(expected);
  });
});
