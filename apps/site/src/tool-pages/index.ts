import { archive } from "./archive.tsx";
import { capture } from "./capture.tsx";
import { compress } from "./compress.tsx";
import { convert } from "./convert.tsx";
import { extract } from "./extract.ts";
import { merge } from "./merge.ts";
import { ocr } from "./ocr.tsx";
import { organize } from "./organize.ts";
import { protect } from "./protect.tsx";
import { redact } from "./redact.ts";
import { stamp } from "./stamp.ts";
import type { ToolPage } from "./tool-page.ts";
import { transcribe } from "./transcribe.tsx";
import { youtubeDownload } from "./youtube-download.tsx";
import { youtubeTranscript } from "./youtube-transcript.tsx";

/**
 * Every tool page, in the order of the menu. This loads all their texts and widgets, so code that needs only the cards
 * imports `virtual:tool-cards`, which the build makes from this list.
 */
export const TOOL_PAGES: ToolPage[] = [
  convert,
  compress,
  ocr,
  organize,
  protect,
  stamp,
  redact,
  merge,
  capture,
  youtubeTranscript,
  youtubeDownload,
  transcribe,
  archive,
  extract,
].flat();
