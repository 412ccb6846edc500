import { Hash, PenLine, Stamp } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

export const stamp: ToolPage[] = [
  {
    group: "PDF Tools",
    tool: "fill",
    oneAtATime: true,
    manual: "tools/fill",
    path: "/sign-pdf",
    label: "Fill and Sign",
    summary: "Forms and signatures",
    icon: PenLine,
    lead: "Fill in a PDF form or type anywhere on a page, and add your signature as a picture.",
    features: {
      "With or without fields": "Type into a form's own fields, or put text, a date or a check mark anywhere.",
      "Draw, type or upload": "Sign with a finger or a mouse, type your name, or use a photo of your signature.",
      "A picture, not a certificate": "The signature shows on the page. It does not prove who signed, or when.",
    },
    pdfWidget: "PdfFiller",
  },
  {
    group: "PDF Tools",
    tool: "stamp",
    oneAtATime: true,
    addsMarks: true,
    manual: "tools/stamp",
    path: "/watermark-pdf",
    label: "Watermark PDF",
    summary: "Text or a logo on each page",
    icon: Stamp,
    lead: "Put a text or a picture on the pages of a PDF, and see it there before you save.",
    features: {
      "Text or a logo": "Write in Latin, Arabic, Indian, Chinese and other scripts, or use a transparent picture.",
      "Once or all over": "Choose the place, size, angle and opacity, or repeat the mark across the page.",
      "The rest stays": "Text can still be searched, and links, bookmarks and form fields still work.",
    },
    pdfWidget: "PdfWatermarker",
  },
  {
    group: "PDF Tools",
    tool: "stamp",
    oneAtATime: true,
    addsMarks: true,
    manual: "tools/stamp",
    path: "/page-numbers",
    label: "Page Numbers",
    summary: "Also Bates numbers",
    icon: Hash,
    lead: "Number the pages of a PDF, in the format and the place that you choose.",
    features: {
      "Start anywhere": "Skip the cover, begin with any number, and swap sides on facing pages.",
      "Bates numbers": "Give each page a prefix and a number with leading zeros, such as ABC-000120.",
      "Upright on every page": "The number is in the same corner on turned, cropped and differently sized pages.",
    },
    pdfWidget: "PdfNumberer",
  },
];
