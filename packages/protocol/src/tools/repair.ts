import { COMMON_OPTIONS } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const repair = {
  name: "repair",
  summary: "recover the pages of damaged PDFs",
  inputs: { kind: "file" },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: { password: COMMON_OPTIONS.password },
  warnings: {
    pdf_all_recovered: {
      label: "Has all its pages",
      message: "Every page was recovered: {recovered} of {total}.",
      level: "note",
    },
    pdf_pages_lost: {
      label: "Lacks pages",
      message: "Pages recovered: {recovered} of {total}. These pages of the original are lost: {pages}.",
    },
    pdf_page_list_lost: {
      label: "May lack pages",
      message:
        "Pages recovered: {recovered}. The file's list of pages is lost, so it may have had more, or another order.",
    },
    pdf_pages_incomplete: {
      label: "Has incomplete pages",
      message: "These pages of the result may lack some text, fonts or pictures: {pages}.",
    },
    pdf_parts_lost: {
      label: "May lack other parts",
      message: "Bookmarks, form entries, attached files or the latest changes may be damaged or missing.",
    },
  },
} as const satisfies ToolDefinition;
