import { LayoutGrid, RotateCw, Scissors } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

const COMMON = { group: "PDF Tools", manual: "pdf-widgets" } as const;

export const organize: ToolPage[] = [
  {
    ...COMMON,
    tool: "organize",
    path: "/organize-pdf",
    label: "Organize PDF",
    summary: "Sort and delete pages",
    icon: LayoutGrid,
    lead: "Put the pages of one or several PDFs in order, turn them, and delete those that you do not need.",
    features: {
      "Every page in view": "Drag pages into place, or select many at once by their numbers. Each step can be undone.",
      "Links still work": "The bookmarks, links and form fields of the pages that you keep stay with them.",
      "Deleted means gone": "The new PDF is built from the pages that you keep, so the others are not hidden in it.",
    },
    pdfWidget: "PdfOrganizer",
  },
  {
    ...COMMON,
    tool: "split",
    oneAtATime: true,
    path: "/split-pdf",
    label: "Split PDF",
    summary: "One PDF into several",
    icon: Scissors,
    lead: "Cut a PDF into parts, or take out only the pages that you need.",
    features: {
      "Five ways to split":
        "Cut between pages, or split by ranges, by a number of pages, at bookmarks or by file size.",
      "See the parts first": "Each page shows which file it will be in. Only a split by size is an estimate.",
      "One download": "Save all parts as one ZIP, or each by itself. A part keeps its bookmarks and form fields.",
    },
    pdfWidget: "PdfSplitter",
  },
  {
    ...COMMON,
    tool: "organize",
    path: "/rotate-pdf",
    label: "Rotate PDF",
    summary: "Turn pages upright",
    icon: RotateCw,
    lead: "Turn all pages of a PDF, or only those that lie on their side.",
    features: {
      "All pages or some": "Turn one page, the odd or even ones, or every landscape page at once.",
      "Saved in the file": "The pages stay turned in every viewer, and when they are printed.",
      "No loss of quality": "Text and pictures are not drawn or compressed again.",
    },
    pdfWidget: "PdfRotator",
  },
];
