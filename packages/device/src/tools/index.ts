import { archiveTool } from "./archive.ts";
import { compressTool } from "./compress.ts";
import { convertTool } from "./convert/index.ts";
import { extractTool } from "./extract.ts";
import { mergeTool } from "./pdf/merge.ts";
import { organizeTool } from "./pdf/organize.ts";
import { protectTool } from "./pdf/protect.ts";
import { splitTool } from "./pdf/split.ts";
import { unlockTool } from "./pdf/unlock.ts";
import { prepareTool } from "./prepare/index.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  convertTool,
  archiveTool,
  extractTool,
  mergeTool,
  splitTool,
  organizeTool,
  protectTool,
  unlockTool,
  prepareTool,
  compressTool,
];
