import { archiveTool } from "./archive.ts";
import { convertTool } from "./convert/index.ts";
import { extractTool } from "./extract.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [convertTool, archiveTool, extractTool];
