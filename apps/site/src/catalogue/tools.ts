import type { ToolName } from "@filewright/sdk";
import {
  AudioLines,
  BookOpen,
  Camera,
  Captions,
  Combine,
  FileArchive,
  FileDown,
  FileImage,
  FileText,
  Film,
  Globe,
  Image,
  ImageDown,
  type LucideIcon,
  MonitorDown,
  Music,
  PackageOpen,
  ScanText,
  Shrink,
  Type,
} from "lucide-react";

export const TOOL_GROUPS = ["Convert Files", "Optimize Files", "Merge & Capture", "Archives"] as const;

export interface Tool {
  path: string;
  label: string;
  /** A few words for its card. */
  summary: string;
  icon: LucideIcon;
  group: (typeof TOOL_GROUPS)[number];
  /** The server's tool that it needs. */
  tool: ToolName;
}

type Row<Path> = [path: Path, label: string, summary: string, icon: LucideIcon, tool: ToolName];

function group<const Path extends string>(name: Tool["group"], rows: Row<Path>[]): (Tool & { path: Path })[] {
  return rows.map(([path, label, summary, icon, tool]) => ({ path, label, summary, icon, tool, group: name }));
}

/** The source of the tools' routes, the menu, the home page's cards and the sitemap. */
export const TOOLS = [
  ...group("Convert Files", [
    ["/audio-converter", "Audio Converter", "MP3, WAV, FLAC and M4A", Music, "convert"],
    ["/document-converter", "Document Converter", "PDF, Word, Excel and slides", FileText, "convert"],
    ["/ebook-converter", "Ebook Converter", "EPUB, Kindle and comics", BookOpen, "convert"],
    ["/image-converter", "Image Converter", "HEIC, JPG, PNG and WebP", Image, "convert"],
    ["/video-converter", "Video Converter", "MP4, MOV, MKV and GIF", Film, "convert"],
    ["/font-converter", "Font Converter", "TTF, OTF, WOFF and WOFF2", Type, "convert"],
  ]),
  ...group("Optimize Files", [
    ["/compress-pdf", "Compress PDF", "Small enough to send", FileDown, "compress"],
    ["/compress-png", "Compress PNG", "Smaller, and still transparent", Shrink, "compress"],
    ["/compress-jpg", "Compress JPG", "Fit a photo under a size limit", ImageDown, "compress"],
    ["/pdf-ocr", "PDF OCR", "Make a scan searchable", ScanText, "ocr"],
  ]),
  ...group("Merge & Capture", [
    ["/merge-pdf", "Merge PDF", "Many files, in your order", Combine, "merge"],
    ["/save-website-pdf", "Save Website as PDF", "Any web page as a document", Globe, "capture"],
    ["/website-png-screenshot", "Website PNG Screenshot", "The whole page, pixel for pixel", Camera, "capture"],
    ["/website-jpg-screenshot", "Website JPG Screenshot", "The whole page in a small file", FileImage, "capture"],
    ["/youtube-transcript", "YouTube Transcript", "A video's captions as text", Captions, "youtube-transcript"],
    ["/youtube-downloader", "YouTube Downloader", "Save a video or its sound", MonitorDown, "youtube-download"],
    ["/video-transcriber", "Video Transcriber", "Speech to text and subtitles", AudioLines, "transcribe"],
  ]),
  ...group("Archives", [
    ["/create-archive", "Create Archive", "Pack files as ZIP, 7z or tar", FileArchive, "archive"],
    ["/extract-archive", "Extract Archive", "Open ZIP, RAR, 7z and tar", PackageOpen, "extract"],
  ]),
];

export type ToolPath = (typeof TOOLS)[number]["path"];
