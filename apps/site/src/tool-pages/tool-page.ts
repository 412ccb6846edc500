import type { ResultKind, ToolSlots } from "@filewright/react-widgets";
import type { FormatGroup, ToolName } from "@filewright/sdk";
import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";

export const TOOL_GROUPS = ["Convert Files", "Optimize Files", "PDF Tools", "Merge & Capture", "Archives"] as const;

/** The part of a tool page that every page loads, for the routes, the menu and the cards. */
export interface ToolCard {
  path: string;
  label: string;
  /** A few words for its card. */
  summary: string;
  icon: LucideIcon;
  group: (typeof TOOL_GROUPS)[number];
  /** The server's tool that it needs. */
  tool: ToolName;
}

export interface ToolPage extends ToolCard {
  lead: string;
  /** The text of each feature, by its title. */
  features: Record<string, string>;
  /** Its page of the manual, under `/docs/`. */
  manual: string;
  /** Without this, the page shows the tool's default widget. */
  widget?(slots: ToolSlots): ReactElement;
  /** In place of `widget`: one that shows a PDF's pages. Other pages do not load these. */
  pdfWidget?: keyof typeof import("./pdf-widgets.ts").PDF_WIDGETS;
  /** For a converter: the family of formats that it is about. */
  family?: FormatGroup;
  /** It shows one file at a time, so several results cannot be sent to it together. */
  oneAtATime?: boolean;
  /** Its job is to mark pages, so it cannot promise "No watermark". */
  addsMarks?: boolean;
  /** Puts it first among the pages that a result can go on to, with this label. */
  nextLabel?: string;
  /** Whether to suggest this page for a file that another page has made or refused, and that this page's tool accepts. */
  suits?(file: ResultKind): boolean;
}
