import { join } from "node:path";
import type { OptionChoice, Warning } from "@filewright/protocol";
import { sourcePath } from "../../../../paths.ts";
import { ProgramFailure } from "../../../../platform/sandbox/failure.ts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { GHOSTSCRIPT_NEEDS } from "../../edit/ghostscript.ts";
import { OPENCV, PIKEPDF, PILLOW, PYMUPDF, pdfProgram } from "../../read/pdf-program.ts";
import { asChoice, byTwoLetterCode, installedName } from "./languages.ts";
import { type PageReport, warningsFor } from "./page-reports.ts";

const OCR_WORKER = pdfProgram("ocr", "families/pdf/engines/ocrmypdf/ocr_worker.py");
const FOLDER = sourcePath("families/pdf/engines/ocrmypdf");
const LANGUAGE_PACKAGES = "osd eng fra deu spa ita por nld pol rus ara chi-sim jpn".split(" ");

// OCRmyPDF refuses to start without Ghostscript.
export const OCR_NEEDS = joinNeeds(PYMUPDF, PIKEPDF, PILLOW, OPENCV, GHOSTSCRIPT_NEEDS, {
  programs: ["ocrmypdf", "tesseract", "pdftoppm"],
  modules: ["py3langid"],
  apt: ["ocrmypdf", "poppler-utils", "poppler-data", ...LANGUAGE_PACKAGES.map((name) => `tesseract-ocr-${name}`)],
  brew: ["ocrmypdf", "tesseract-lang", "poppler"],
  // Later versions need a newer NumPy than Debian's.
  pip: ["py3langid==0.2.2"],
});

const FLAGS = [
  // Adds to a page's existing text. The default would fail there, and `--skip-text` would skip the page's scans.
  "--redo-ocr",
  // The default threshold leaves a page of a few lines on its side.
  ...["--rotate-pages", "--rotate-pages-threshold", "2"],
  // The pages stay as they are: no PDF/A rewrite, no recompression.
  ...["--output-type", "pdf", "--optimize", "0", "--fast-web-view", "999999"],
  // After its own timeout Tesseract would skip a page silently. The job's timeout reports an error instead.
  ...["--tesseract-timeout", "86400"],
  // `page_reader.py` takes Tesseract's own text layer, and its table of confidences.
  ...["--pdf-renderer", "sandwich", "--tesseract-config", join(FOLDER, "tesseract.conf")],
  ...["--plugin", "page_renderer", "--plugin", "page_reader"],
];

interface Plan {
  pages: number[];
  minDpi: number;
  /** The index of each page that was straightened, and its rotation matrix. */
  rotations: [number, number[]][];
}

interface OcrOptions {
  /** Without them, each page's language is detected. */
  languages?: string[];
  password?: string;
  /** Reads a difficult page twice, for a result whose text people will see. */
  thorough: boolean;
  /** Only these pages are considered. */
  pages?: number[];
}

async function installedLanguages({ run }: Workspace): Promise<string[]> {
  const { stdout } = await run(["tesseract", "--list-langs"]);
  return stdout.split("\n").filter((line) => /^\w+$/.test(line) && !["osd", "snum", "equ"].includes(line));
}

/** Empty if Tesseract is not installed. */
export async function languageChoices(workspace: Workspace): Promise<OptionChoice[]> {
  const installed = await installedLanguages(workspace).catch((error: unknown) => {
    if (error instanceof ProgramFailure && error.isMissing) return [];
    throw error;
  });
  return installed.map(asChoice).sort((a, b) => a.label.localeCompare(b.label));
}

/** Returns a PDF in which each photo of a page is rectangular and evenly lit, as a scan is. */
export async function cleanPhotos({ call }: Workspace, path: string): Promise<string> {
  const { folder } = await call(OCR_WORKER, { task: "clean_photos" }, { "file.pdf": path });
  return join(folder, "result.pdf");
}

/** Returns an unprotected PDF in which all visible text is searchable, and warnings about pages that were hard to read. */
export async function recogniseText(
  workspace: Workspace,
  path: string,
  options: OcrOptions,
): Promise<{ path: string; foundText: boolean; warnings: Warning[] }> {
  const installed = await installedLanguages(workspace);
  const chosen = options.languages?.map((given) => installedName(given, installed));
  const request = { task: "prepare_ocr", password: options.password, pages: options.pages };
  const prepared = await workspace.call<Plan>(OCR_WORKER, request, { "file.pdf": path });
  const { pages, minDpi, rotations } = prepared.result;
  const original = join(prepared.folder, "result.pdf");
  const recognised = pages.length > 0 ? workspace.pathFor("recognised.pdf") : original;
  const reports: PageReport[] = [];
  if (pages.length > 0) {
    const languages = chosen ?? (installed.includes("eng") ? ["eng"] : installed.slice(0, 1));
    const settings = [
      ...["--language", languages.join("+"), "--pages", pages.join(","), "--oversample", `${minDpi}`],
      ...[
        "--installed-languages",
        JSON.stringify(byTwoLetterCode(installed)),
        ...(chosen ? [] : ["--detect-language"]),
      ],
      ...(options.thorough ? ["--thorough"] : []),
      ...["--max-image-mpixels", `${workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS}`],
    ];
    await workspace.run(["ocrmypdf", ...FLAGS, ...settings, original, recognised], {
      // Tesseract's own threads spin when the cores are busy, which costs many times what they save.
      env: { OMP_THREAD_LIMIT: "1", OPENBLAS_NUM_THREADS: "1", PYTHONPATH: FOLDER },
      onLine(line) {
        if (line.startsWith("{")) workspace.progress((0.95 * reports.push(JSON.parse(line))) / pages.length);
      },
    });
  }
  const files = { "original.pdf": original, "recognised.pdf": recognised };
  const { result, folder } = await workspace.call<boolean>(OCR_WORKER, { task: "finish_ocr", rotations }, files);
  return { path: join(folder, "result.pdf"), foundText: result, warnings: warningsFor(reports, installed) };
}
