import { PdfOcr } from "@filewright/react-widgets";
import { ScanText } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

export const ocr: ToolPage = {
  tool: "ocr",
  group: "Optimize Files",
  path: "/pdf-ocr",
  label: "PDF OCR",
  summary: "Make a scan searchable",
  icon: ScanText,
  lead: "Turn scans and photos into PDFs that you can search and copy from.",
  features: {
    "The scan stays as it is": "The recognized text lies invisibly over the picture, and pages are turned upright.",
    "Several languages": "Each page's language is detected, or you can choose it. Handwriting is not read.",
    "Recognized here": "Tesseract's neural network runs on this service, so no page goes to a third party.",
  },
  manual: "tools/ocr",
  widget: (slots) => <PdfOcr {...slots} />,
  suits: ({ format }) => format === "pdf",
};
