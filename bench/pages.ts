import type { ToolName } from "@filewright/protocol";
import { drawnPdf, encrypted, SENTENCE } from "../apps/server/test/pdf.ts";
import { withServer } from "./bench-server.ts";
import { median, printTable, timed } from "./measure.ts";

const PAGES = 1000;
const RUNS = 3;

/** Full pages of text, each with a link, and a bookmark for every fifty. */
const BOOK = `
for number in range(${PAGES}):
    document.new_page().insert_text((50, 72), [f"{number}.{line} ${SENTENCE}" for line in range(45)])
for page in document:
    page.insert_link({"kind": pymupdf.LINK_GOTO, "from": Rect(9, 9, 50, 50), "page": (page.number + 1) % ${PAGES}})
document.set_toc([[1, f"Chapter {start}", start] for start in range(1, ${PAGES}, 50)])`;

/** The same in a subset of a font, which has to be cut down for each result. */
const BOOK_WITH_FONT = `
import subprocess
font = subprocess.check_output(["fc-match", "-f", "%{file}", "Liberation Sans"], text=True)
${BOOK.replace("range(45)])", 'range(45)], fontname="own", fontfile=font)')}
document.subset_fonts()`;

/** The same with a tag for each page's text. */
const TAGGED_BOOK = `${BOOK}
def added(source):
    document.update_object(xref := document.get_new_xref(), source)
    return xref
root, tags = added("<</Type/StructTreeRoot>>"), []
for page in document:
    xref = page.get_contents()[0]
    document.update_stream(xref, b"/P<</MCID 0>>BDC " + document.xref_stream(xref) + b" EMC")
    tags.append(added(f"<</S/P/P {root} 0 R/Pg {page.xref} 0 R/K 0>>"))
document.xref_set_key(root, "K", "[" + " ".join(f"{tag} 0 R" for tag in tags) + "]")
document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")`;

export async function benchPages(): Promise<void> {
  const book = await drawnPdf(BOOK, "book.pdf");
  const withFont = await drawnPdf(BOOK_WITH_FONT, "book.pdf");
  const locked = await encrypted(book, "sesame");
  const only = new RegExp(process.env.BENCH_ONLY ?? "", "i");
  const cases: [label: string, tool: ToolName, options: object, file?: string][] = [
    ["Rotate", "organize", { rotate: 90 }],
    ["Reverse, without the first page", "organize", { pages: [{ page: PAGES, last: 2 }] }],
    ["Split in two", "split", { ranges: ["1-500", "501-"] }],
    ["Split at 20 bookmarks", "split", { by_bookmarks: true }],
    ["Split by size", "split", { max_bytes: 200_000 }],
    ["Split into single pages", "split", { every: 1 }],
    ["Split in two, with an embedded font", "split", { ranges: ["1-500", "501-"] }, withFont],
    ["Split into single pages, with an embedded font", "split", { every: 1 }, withFont],
    ["Split into single pages, with tags", "split", { every: 1 }, await drawnPdf(TAGGED_BOOK, "book.pdf")],
    ["Split into single pages, with AES-256", "split", { every: 1, password: "sesame" }, locked],
    ["Protect", "protect", { new_password: "sesame" }],
    ["Unlock", "unlock", { password: "sesame" }, locked],
    ["Number the pages", "stamp", { text: "{page} of {pages}", position: "bottom-right" }],
  ];
  const rows = await withServer(async ({ api }) => {
    async function run(tool: ToolName, options: object, file: string): Promise<void> {
      const job = await api.finish(await api.start(tool, [file], options));
      if (job.status !== "succeeded") throw new Error(job.error);
      const files = job.outputs.map(({ file }) => file);
      const bundle = files.length > 1 && (await api.json<{ file: string }>("POST", "/api/bundles", { files }));
      await (await api.request("GET", `/api/download/${bundle ? bundle.file : files[0]}`)).arrayBuffer();
    }
    const measured = [];
    for (const [label, tool, options, file = book] of cases.filter(([label]) => only.test(label))) {
      const times = [];
      for (let count = 0; count < RUNS; count++) times.push((await timed(() => run(tool, options, file))).ms);
      measured.push({ Case: label, Ours: median(times) });
    }
    return measured;
  });
  printTable("Page operations on 1,000 pages, from upload to download (ms)", rows);
}
