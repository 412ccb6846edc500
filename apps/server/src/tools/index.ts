import { archiveTool } from "./archive/index.ts";
import { convertTool } from "./convert/index.ts";
import { extractTool } from "./extract/index.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  convertTool,
  // pdf
  archiveTool,
  extractTool,
  // web
  // speech
];
