import type { ReactElement } from "react";

type Icon = (props: { className?: string }) => ReactElement;

/** The converter's icons, in lucide's style. Importing lucide would add a kilobyte to the first bundle. */
export function icon(path: string): Icon {
  return (props) => (
    <svg
      {...props}
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      strokeWidth={2}
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden
    >
      <path d={path} />
    </svg>
  );
}

const RING = "M2 12a10 10 0 0 0 20 0a10 10 0 0 0-20 0";
const TRAY = "M3 16v3q0 2 2 2h14q2 0 2-2v-3M12 3v12";

export const ChevronDown = icon("M6 9l6 6 6-6");
export const CircleAlert = icon(`${RING}M12 8v4m0 4v0`);
export const CircleCheck = icon(`${RING}M8.5 12l2.5 2.5 4.5-5`);
export const Download = icon(`${TRAY}M7 10l5 5 5-5`);
export const Info = icon(`${RING}M12 16v-4m0-4v0`);
export const Plus = icon("M12 5v14M5 12h14");
export const Sliders = icon("M10 7h10M14 17H4M4 7a3 3 0 0 0 6 0a3 3 0 0 0-6 0M14 17a3 3 0 0 0 6 0a3 3 0 0 0-6 0");
export const TriangleAlert = icon("M12 3L2 21h20zM12 10v4m0 3.5v0");
export const Upload = icon(`${TRAY}M7 8l5-5 5 5`);
export const X = icon("M6 6l12 12M6 18L18 6");
