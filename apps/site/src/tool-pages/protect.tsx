import { PdfProtector, PdfRepairer, PdfUnlocker } from "@filewright/react-widgets";
import { Lock, LockOpen, Wrench } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

export const protect: ToolPage[] = [
  {
    tool: "protect",
    group: "PDF Tools",
    path: "/protect-pdf",
    label: "Protect PDF",
    summary: "Set a password",
    icon: Lock,
    lead: "Encrypt PDFs with a password, and choose what their readers may do.",
    features: {
      "AES-256": "The text, pictures and attached files are encrypted. The password may be in any script.",
      "No lock-out by a slip": "You type the password twice, and the result is opened with it before you get it.",
      "Your rules": "Allow or forbid printing, copying, editing, comments, forms and changes to the pages.",
    },
    manual: "tools/protect",
    widget: (slots) => <PdfProtector {...slots} />,
  },
  {
    tool: "unlock",
    group: "PDF Tools",
    path: "/unlock-pdf",
    label: "Unlock PDF",
    summary: "Remove a password",
    icon: LockOpen,
    lead: "Remove a password that you know, so that the PDF opens without it.",
    features: {
      "You need the password": "This tool does not guess or break one. Yours is forgotten when the job ends.",
      "Restrictions go too": "The result can be printed, copied and edited. Unlock only what you have the right to.",
      "The content stays": "Pages, bookmarks, links and forms are not drawn or compressed again.",
    },
    manual: "tools/protect",
    widget: (slots) => <PdfUnlocker {...slots} />,
  },
  {
    tool: "repair",
    group: "PDF Tools",
    path: "/repair-pdf",
    label: "Repair PDF",
    summary: "Recover damaged pages",
    icon: Wrench,
    lead: "Recover the pages of a PDF that is damaged or was cut off.",
    features: {
      "Page by page": "The whole file is searched for pages, even when its index and its list of pages are gone.",
      "An honest report": "You are told how many pages were recovered, which are lost, and which are incomplete.",
      "Nothing is invented": "Bytes that are missing cannot be restored. If you can get a new copy, prefer it.",
    },
    manual: "tools/repair",
    widget: (slots) => <PdfRepairer {...slots} />,
  },
];
