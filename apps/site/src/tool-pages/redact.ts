import { EyeOff } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

export const redact: ToolPage = {
  tool: "redact",
  oneAtATime: true,
  group: "PDF Tools",
  path: "/redact-pdf",
  label: "Redact PDF",
  summary: "Remove words for good",
  icon: EyeOff,
  lead: "Search for words or draw boxes, check each match, and remove them from the file.",
  features: {
    "Removed, not covered": "The text under a black box is deleted, and so are the pixels of a scan.",
    "Hidden places too": "The words also leave notes, fields, bookmarks, properties, attachments and older revisions.",
    "Searched twice":
      "A second reader searches the result. If it finds one of your words, you get an error, not the file.",
  },
  manual: "tools/redact",
  pdfWidget: "PdfRedactor",
};
