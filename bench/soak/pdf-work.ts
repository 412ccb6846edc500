// The PDF tools, and conversions from PDF.
import { readFile, writeFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import type { ToolName } from "@filewright/protocol";
import { drawnPdf, encrypted, pageTexts } from "../../apps/server/test/pdf.ts";
import { program, scratchPath } from "../../apps/server/test/programs.ts";
import { type Check, inArchive, type Work, type WorkKind } from "./work.ts";

const PLACEHOLDER = "0000000";
const hex = (text: string): string => Buffer.from(text).toString("hex");

/** Starting Python for each input would cost more than its job, so one file is made, and its number is replaced. */
const drawn = await drawnPdf(`for word in ["Front", "Back"]: page_of(word + " ${PLACEHOLDER}")`);
await program(["qpdf", "--stream-data=uncompress", "--replace-input", drawn]);
const TEMPLATE = await readFile(drawn, "latin1");

/** A PDF of two pages, whose texts are `front` and `back`. */
interface Sample {
  path: string;
  id: string;
  front: string;
  back: string;
}

async function sample(number: number): Promise<Sample> {
  const [id, path] = [String(number).padStart(PLACEHOLDER.length, "0"), scratchPath("a.pdf")];
  await writeFile(path, TEMPLATE.replaceAll(hex(PLACEHOLDER), hex(id)), "latin1");
  return { path, id, front: `Front ${id}`, back: `Back ${id}` };
}

/** The results have these pages, each file's in a list of its own. */
function hasPages(files: string[][], password?: string): Check {
  return async (...paths) =>
    isDeepStrictEqual(await Promise.all(paths.map((path) => pageTexts(path, password))), files);
}

type Details = Pick<Work, "expected"> & Partial<Pick<Work, "files" | "options">>;

function kind(tool: ToolName, weight: number, details: (pdf: Sample) => Details | Promise<Details>): WorkKind {
  return {
    name: tool,
    weight,
    async make(number) {
      const pdf = await sample(number);
      return { tool, files: [pdf.path], options: {}, ...(await details(pdf)) };
    },
  };
}

async function scanOf(path: string): Promise<string> {
  const scan = scratchPath("scan.pdf");
  await program(["gs", "-q", "-sDEVICE=pdfimage8", "-r100", "-dLastPage=1", "-o", scan, path]);
  return scan;
}

const BOX = { left: 0.1, top: 0.8, width: 0.5, height: 0.05 };

export const PDF_WORK: WorkKind[] = [
  kind("split", 12, ({ front, back }) => ({ expected: hasPages([[front], [back]]) })),
  kind("organize", 12, ({ front, back }) => ({
    options: { pages: [{ page: 2 }, { page: 1 }] },
    expected: hasPages([[back, front]]),
  })),
  kind("merge", 12, ({ path, front, back }) => ({
    files: [path, path],
    expected: hasPages([[front, back, front, back]]),
  })),
  kind("protect", 10, ({ id, front, back }) => ({
    options: { new_password: id },
    expected: async (path) => (await readFile(path)).includes("/Encrypt") && hasPages([[front, back]], id)(path),
  })),
  kind("unlock", 8, async ({ path, id, front, back }) => ({
    files: [await encrypted(path, id)],
    options: { password: id },
    expected: hasPages([[front, back]]),
  })),
  kind("repair", 8, async ({ path, front, back }) => {
    const content = await readFile(path);
    return {
      files: [{ name: "cut.pdf", content: content.subarray(0, content.lastIndexOf("\nxref")) }],
      expected: hasPages([[front, back]]),
    };
  }),
  kind("stamp", 10, ({ front, back }) => ({
    options: { text: "Page {page}", position: "bottom-center" },
    expected: hasPages([[`${front} Page 1`, `${back} Page 2`]]),
  })),
  kind("fill", 10, ({ front, back }) => ({
    options: { texts: [{ page: 2, box: BOX, text: "Signed" }] },
    expected: hasPages([[front, `${back} Signed`]]),
  })),
  kind("redact", 8, ({ id, back }) => ({ options: { texts: ["Front"] }, expected: hasPages([[id, back]]) })),
  kind("compress", 8, ({ front, back }) => ({ expected: hasPages([[front, back]]) })),
  kind("ocr", 1, async ({ path, front }) => ({ files: [await scanOf(path)], expected: hasPages([[front]]) })),
  {
    ...kind("convert", 10, ({ back }) => ({ options: { target_format: "docx" }, expected: inArchive(back) })),
    name: "PDF → DOCX",
  },
];
