import { PackageOpen } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

export const extract: ToolPage = {
  tool: "extract",
  group: "Archives",
  path: "/extract-archive",
  label: "Extract Archive",
  summary: "Open ZIP, RAR, 7z, tar and mail",
  icon: PackageOpen,
  lead: "Open a ZIP, RAR, 7z or tar archive, or save the attachments of an EML, MSG or winmail.dat file.",
  features: {
    "Take what you need": "Look through the folders, then download one file or all of them.",
    "Names come out right": "Windows paths, old code pages and two files of one name are handled.",
    "Protected archives": "You are asked for the password if a ZIP, 7z or RAR has one.",
  },
  manual: "tools/archives",
  suits: ({ family, format }) => family === "archives" || ["eml", "msg", "tnef"].includes(format ?? ""),
};
