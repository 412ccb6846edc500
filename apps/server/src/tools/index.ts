import { archiveTool } from "./archive/index.ts";
import { captureTool } from "./capture/index.ts";
import { convertTool } from "./convert/index.ts";
import { extractTool } from "./extract/index.ts";
import type { Tool } from "./tool.ts";
import { transcribeTool } from "./transcribe/index.ts";
import { youtubeDownloadTool } from "./youtube/download.ts";
import { youtubeTranscriptTool } from "./youtube/transcript.ts";

export const TOOLS: Tool[] = [
  convertTool,
  // pdf
  archiveTool,
  extractTool,
  captureTool,
  youtubeTranscriptTool,
  youtubeDownloadTool,
  transcribeTool,
];
