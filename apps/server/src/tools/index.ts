import { archiveTool } from "./archive/index.ts";
import { captureTool } from "./capture/index.ts";
import { compressTool } from "./compress/index.ts";
import { convertTool } from "./convert/index.ts";
import { extractTool } from "./extract/index.ts";
import { fillTool } from "./fill/index.ts";
import { mergeTool } from "./merge/index.ts";
import { ocrTool } from "./ocr/index.ts";
import { organizeTool } from "./organize/index.ts";
import { prepareTool } from "./prepare/index.ts";
import { protectTool } from "./protect/index.ts";
import { redactTool } from "./redact/index.ts";
import { repairTool } from "./repair/index.ts";
import { splitTool } from "./split/index.ts";
import { stampTool } from "./stamp/index.ts";
import type { Tool } from "./tool.ts";
import { transcribeTool } from "./transcribe/index.ts";
import { unlockTool } from "./unlock/index.ts";
import { youtubeDownloadTool } from "./youtube-download/index.ts";
import { youtubeTranscriptTool } from "./youtube-transcript/index.ts";

export const TOOLS: Tool[] = [
  convertTool,
  compressTool,
  ocrTool,
  mergeTool,
  stampTool,
  fillTool,
  splitTool,
  organizeTool,
  protectTool,
  unlockTool,
  repairTool,
  redactTool,
  prepareTool,
  archiveTool,
  extractTool,
  captureTool,
  youtubeTranscriptTool,
  youtubeDownloadTool,
  transcribeTool,
];
