import { expect, test } from "vitest";
import { addressOf, renderPage } from "./markdown.ts";

const htmlOf = (body: string) => renderPage(`# Title\n\n${body}`, "tools/ocr.md").html;

test.each([
  ["README.md", "/docs"],
  ["tools/README.md", "/docs/tools"],
  ["tools/OCR.md", "/docs/tools/ocr"],
  ["Shot.png", "/docs/Shot.png"],
])("%s is at %s", (file, address) => {
  expect(addressOf(file)).toBe(address);
});

test.each([
  ["[a](merge.md#order)", '<a href="/docs/tools/merge#order">a</a>'],
  ["[a](../README.md)", '<a href="/docs">a</a>'],
  ["[a](#order)", '<a href="#order">a</a>'],
  ["[a](https://example.com/a.md)", '<a href="https://example.com/a.md">a</a>'],
  ["![a](../shot.png)", '<img src="/docs/shot.png" alt="a">'],
  ["[a](../../LICENSE) [b](/storybook)", '<p>a <a href="/storybook">b</a></p>'],
  ["<script>a</script>", "&lt;script&gt;"],
])("%s becomes %s", (source, html) => {
  expect(htmlOf(source)).toContain(html);
});

test("a page has its title, its first paragraph and its sections, with GitHub's anchors", () => {
  expect(
    renderPage("# The `ocr` tool\n\nReads **scans**\nwell.\n\n## PDF/A, too\n\n## PDF/A, too", "a.md"),
  ).toMatchObject({
    title: "The ocr tool",
    description: "Reads scans well.",
    sections: [{ id: "pdfa-too", title: "PDF/A, too" }, { id: "pdfa-too-1" }],
  });
});

test("a table's alignment needs no inline style", () => {
  expect(htmlOf("| | n |\n|-|-:|\n| a | 1 |")).toMatch(/<td><\/td>\s*<th data-align="right">n/);
});
