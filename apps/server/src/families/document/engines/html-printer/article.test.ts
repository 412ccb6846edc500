import { expect, test } from "vitest";
import { useServer } from "../../../../../test/harness.ts";
import { ALLOWED, html, startSite } from "../../../../../test/site.ts";

const server = useServer();
const PROSE = "Pilots guide every vessel, large or small, through the narrow channel before dawn. ".repeat(4).trim();
const POST = `<title>Tides | Harbour Blog</title><style>.gone { display: none } .old { text-decoration: line-through }</style>
<header><h1>Harbour Blog</h1><nav><a href="/a">Menu one</a> <a href="/b">Menu two</a></nav></header>
<main><article><h1>Tides</h1><p>${PROSE}</p><p class="gone">Nobody sees this paragraph, though it is long.</p>
<h2 id="fees">Fees<a href="#fees">¶</a></h2><p>Was <span class="old">90</span> and is 80.</p>
<div class="highlight-python"><pre><span class="comment"># high tide</span>\nprint(1)</pre><button>Copy</button></div>
<div class="scroll"><table><tr><td>Port<td>Depth<tr><td>Oslo<td>12</table></div><p><img src="chart.png" alt="A chart"></p>
<section id="related-work"><div><h2>Related work</h2>[<a href="/edit">edit</a>]</div><p>${PROSE}</p></section>
<aside class="note">Never sail at low tide.</aside></article></main>
<aside class="sidebar"><p>${"Other stories that readers liked. ".repeat(40)}</p></aside><footer>Imprint</footer>`;

test("a page is cut to its article, and what was dropped is no loss", async () => {
  const page = { name: "post.html", content: POST };
  const { content, warnings } = await server.convert(page, "md", { article: true });
  expect(warnings).toEqual(["styling_lost"]);
  expect(content.toString().trim().split("\n\n")).toEqual([
    "# Tides",
    PROSE,
    "## Fees",
    "Was ~~90~~ and is 80.",
    "``` python\n# high tide\nprint(1)\n```",
    "| Port | Depth |\n|------|-------|\n| Oslo | 12    |",
    "![A chart](chart.png)",
    "## Related work",
    PROSE,
    "> Never sail at low tide.",
  ]);
});

test("a page without an article is converted whole, with a warning", async () => {
  const page = { name: "a.html", content: Buffer.from("<!doctype html><nav>Home</nav><p>Café closed</p>", "latin1") };
  const { content, warnings } = await server.convert(page, "txt", { article: true, encoding: "latin1" });
  expect([content.toString(), warnings]).toEqual(["Home\n\nCafé closed\n", ["article_not_found", "styling_lost"]]);
});

test("a captured page becomes Markdown, with what its scripts wrote and with complete addresses", async () => {
  const script = `<script>document.querySelector("article").insertAdjacentHTML("beforeend", "<p>Written late.</p>")</script>`;
  const { origin: url } = await startSite(ALLOWED, { "/": html(POST + script) });
  const { name, content } = await server.run("capture", [], { url, format: "md", article: true });
  expect(name).toBe("Tides | Harbour Blog.md");
  expect(content.toString()).toContain(`![A chart](${url}/chart.png)`);
  expect(content.toString().match(/Written late|Menu|Nobody|Imprint/g)).toEqual(["Written late"]);
});
