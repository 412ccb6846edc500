import { convertTool } from "./convert/index.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  convertTool,
  // pdf
  // archives
  // web
  // speech
];
