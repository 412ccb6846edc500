import { TOOL_TRAITS, type ToolName } from "@filewright/sdk";
import { BadgeCheck, Eye, Timer } from "lucide-react";
import type { ReactElement } from "react";
import { useRetention } from "./useRetention.ts";

/** The line under a tool. */
export function Assurances({ tool, addsMarks }: { tool: ToolName; addsMarks?: boolean }): ReactElement {
  const converts = TOOL_TRAITS[tool].needsTarget;
  return (
    <ul className="assurances">
      <li>
        <BadgeCheck size={16} />
        {converts || addsMarks ? "Every result is checked" : "No watermark"}
      </li>
      <li>
        <Eye size={16} />
        {converts ? "You see what was lost" : "No ads or tracking"}
      </li>
      <li>
        <Timer size={16} />
        Uploads are deleted after {useRetention()}
      </li>
    </ul>
  );
}
