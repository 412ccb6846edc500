import { join } from "node:path";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { sourcePath } from "../../../../paths.ts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../../../engine.ts";
import { hasFeature } from "../../facts.ts";
import { EBOOKS } from "../../formats.ts";
import { stylingLosses } from "../../losses.ts";
import { DOCUMENT_FONTS } from "../../output/fonts.ts";
import { titleOf } from "../../output/title.ts";
import { REWRITER_NEEDS, rewrittenPath } from "../../rewrite/index.ts";

/** It runs in calibre's own Python, which includes every module that it imports. */
const CALIBRE: WarmProgram = {
  id: "calibre",
  command: ["calibre-debug", "--exec-file", sourcePath("families/document/engines/calibre/convert_book.py")],
  pythonPath: ["families/document/html-text", "families/shared/plain-text"],
  // The sandbox of calibre's browser cannot start as root or inside our sandbox.
  env: { QTWEBENGINE_CHROMIUM_FLAGS: "--no-sandbox", QT_QPA_PLATFORM: "offscreen" },
};

const LIGHT_BYTES = 100_000;

const SETTINGS_BY_SOURCE: Record<string, object> = {
  txt: { input_encoding: "utf-8", formatting_type: "plain" },
  docx: { docx_no_cover: true },
  cbz: { no_process: true, dont_add_comic_pages_to_toc: true },
};

const SETTINGS_BY_TARGET: Record<string, object> = {
  epub: { no_default_epub_cover: true, preserve_cover_aspect_ratio: true },
  pdf: { preserve_cover_aspect_ratio: true, pdf_default_font_size: 16, pdf_mono_font_size: 14 },
};

/** AZW is Mobipocket under Amazon's name. */
const extensionOf = (format: string): string | undefined => formatOf(format === "azw" ? "mobi" : format).extensions[0];

async function convert({ input, target, ends, options, workspace }: Step): Promise<StepOutput[]> {
  const { format, family } = input.facts;
  const paper = options.page_size ?? "a4";
  const request = {
    title: titleOf(input),
    source: extensionOf(format),
    target: extensionOf(target.id),
    settings: {
      ...SETTINGS_BY_SOURCE[format],
      ...SETTINGS_BY_TARGET[target.id],
      // calibre cuts a long chapter into files for old reading devices, and each would start a page.
      ...(target.id === "epub" && ends.target.kind !== "ebook" && { flow_size: 0 }),
      paper_size: paper,
      docx_page_size: paper,
    },
  };
  const path = family === "document" ? await rewrittenPath(workspace, input, options, "calibre") : input.path;
  const { result, folder } = await workspace.call<string>(CALIBRE, request, { input: path });
  return [{ path: join(folder, result) }];
}

const shared = {
  to: ["epub", "mobi", "azw", "azw3", "fb2", "lit", "lrf", "htmlz"],
  loss: LOSS.some,
  warm: CALIBRE,
  // A book takes longer to convert than other files of its size.
  cost: (file) => (file.size <= LIGHT_BYTES ? "light" : "heavy"),
  convert,
} satisfies Partial<Route>;

export const calibre: Engine = {
  id: "calibre",
  name: "calibre",
  licence: "GPL-3.0-only",
  needs: joinNeeds(REWRITER_NEEDS, DOCUMENT_FONTS, {
    programs: ["calibre-debug"],
    apt: ["calibre"],
    casks: ["calibre"],
  }),
  routes: [
    { ...shared, from: EBOOKS, loss: LOSS.slight },
    { ...shared, from: EBOOKS, to: ["pdf"], options: ["page_size"] },
    // calibre's TXT and DOCX writers misplace table cells and lose superscripts, so Pandoc is preferred.
    { ...shared, from: EBOOKS, to: ["txt"], loss: LOSS.much, losses: stylingLosses },
    { ...shared, from: EBOOKS, to: ["docx"], loss: LOSS.much, options: ["page_size"] },
    {
      ...shared,
      from: ["docx"],
      options: ["password"],
      // calibre drops equations, so Pandoc converts such a file to EPUB first.
      when: (facts) => !hasFeature(facts, "equations"),
      losses: (facts) => (hasFeature(facts, "equations") ? [warning("equations_lost")] : []),
    },
    { ...shared, from: ["txt"], options: ["encoding"] },
    { ...shared, from: ["cbz"], to: ["epub"] },
  ],
};
