import { archiveTool } from "./archive/index.ts";
import { captureTool } from "./capture/index.ts";
import { compressTool } from "./compress/index.ts";
import { convertTool } from "./convert/index.ts";
import { extractTool } from "./extract/index.ts";
import { fillTool } from "./fill/index.ts";
import { mergeTool } from "./merge/index.ts";
import { ocrTool } from "./ocr/index.ts";
import { prepareTool } from "./prepare/index.ts";
import { stampTool } from "./stamp/index.ts";
import type { Tool } from "./tool.ts";
import { transcribeTool } from "./transcribe/index.ts";
import { youtubeDownloadTool } from "./youtube-download/index.ts";
import { youtubeTranscriptTool } from "./youtube-transcript/index.ts";

export const TOOLS: Tool[] = [
  convertTool,
  compressTool,
  ocrTool,
  mergeTool,
  stampTool,
  fillTool,
  prepareTool,
  archiveTool,
  extractTool,
  captureTool,
  youtubeTranscriptTool,
  youtubeDownloadTool,
  transcribeTool,
];
