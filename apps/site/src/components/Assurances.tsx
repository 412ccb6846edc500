import { BadgeCheck, Eye, Timer } from "lucide-react";
import type { ReactElement } from "react";
import { useRetention } from "./useRetention.ts";

/** The line under a tool. */
export function Assurances(): ReactElement {
  return (
    <ul className="assurances">
      <li>
        <BadgeCheck size={16} />
        Every result is checked
      </li>
      <li>
        <Eye size={16} />
        You see what was lost
      </li>
      <li>
        <Timer size={16} />
        Files are deleted after {useRetention()}
      </li>
    </ul>
  );
}
