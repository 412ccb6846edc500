import { Combine, FileArchive, FileDown, FileText, Film, Image, Music, ScanText, Shapes } from "lucide-react";
import type { LinkGroup } from "../src/site/links.ts";

export const BRAND = { name: "Example", logo: <Shapes size={28} /> };

export const GROUPS: LinkGroup[] = [
  {
    title: "Convert",
    links: [
      { href: "#documents", label: "Documents", icon: FileText },
      { href: "#images", label: "Images", icon: Image },
      { href: "#audio", label: "Audio", icon: Music },
      { href: "#video", label: "Video", icon: Film },
    ],
  },
  {
    title: "PDF",
    links: [
      { href: "#compress", label: "Compress", icon: FileDown },
      { href: "#merge", label: "Merge", icon: Combine },
      { href: "#ocr", label: "OCR", icon: ScanText },
    ],
  },
  { title: "Archives", links: [{ href: "#archive", label: "Create", icon: FileArchive }] },
];
