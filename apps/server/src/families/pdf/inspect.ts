import { damagedFile } from "../../errors.ts";
import type { Workspace } from "../../sandbox/workspace.ts";
import type { Candidate } from "../family.ts";
import type { PdfFacts } from "./facts.ts";
import { pdfProgram } from "./python-program.ts";

type Findings = Partial<PdfFacts>;

/** Apart from the converters, so that no upload or result waits behind a long job. */
const INSPECTOR = { ...pdfProgram("pdf-inspector", "families/pdf/python/inspect_pages.py"), requestsPerProcess: 1000 };

async function inspectPages({ path, format, password }: Candidate, { call }: Workspace): Promise<Findings> {
  const { result } = await call<Findings>(INSPECTOR, { format: format.id, password }, { file: path });
  return result;
}

async function inspectDjvu({ path, head, size }: Candidate, { run }: Workspace): Promise<Findings> {
  const declaredSize = head.readUInt32BE(8) + 12;
  if (size < declaredSize) throw damagedFile("DJVU");
  const { stdout } = await run(["djvused", "-e", "n", path]);
  return { pages: Number(stdout) };
}

/** PostScript is a program: only running it counts its pages. Its structuring comments still show a missing end. */
async function inspectPostScript({ path, head }: Candidate, { run }: Workspace): Promise<Findings> {
  if (!/%%(?:Pages|BeginProlog)\b/.test(head.toString("latin1"))) return {};
  const { stdout: tail } = await run(["tail", "-c", "16384", path]);
  if (!/%%(?:EOF|Trailer)|showpage\s*$/.test(tail)) throw damagedFile("PS");
  return {};
}

const READERS: Record<string, typeof inspectPages> = { djvu: inspectDjvu, ps: inspectPostScript };

export async function inspect(file: Candidate, workspace: Workspace): Promise<PdfFacts> {
  const read = READERS[file.format.id] ?? inspectPages;
  return { family: "pdf", format: file.format.id, ...(await read(file, workspace)) };
}
