import { Compressor } from "@filewright/react-widgets";
import { FileDown, FileVideo, ImageDown, Shrink } from "lucide-react";
import type { ToolPage } from "./tool-page.ts";

const COMMON = {
  tool: "compress",
  nextLabel: "Compress this",
  group: "Optimize Files",
  manual: "tools/compress",
} as const;

const TARGET_SIZE = {
  "A level or a size": "Choose one of three levels, or name the size that the file has to fit.",
  "Never larger": "A file that cannot be made smaller comes back unchanged, and you are told so.",
};

const suitsFormats =
  (...ids: string[]): ToolPage["suits"] =>
  ({ format }) =>
    ids.includes(format ?? "");

export const compress: ToolPage[] = [
  {
    ...COMMON,
    path: "/compress-pdf",
    label: "Compress PDF",
    summary: "Small enough to send",
    icon: FileDown,
    lead: "Make a PDF small enough to send, with its text and links intact.",
    features: {
      ...TARGET_SIZE,
      "Pages are not redrawn": "Text, links, bookmarks and forms stay as they are. Compare each page before and after.",
      "Office files too": "Pictures in Word, PowerPoint and Excel files shrink to the size at which they are shown.",
    },
    suits: suitsFormats("pdf", "docx", "docm", "pptx", "pptm", "ppsx", "xlsx", "xlsm"),
    widget: (slots) => <Compressor accept="pdf,docx,pptx,xlsx" {...slots} />,
  },
  {
    ...COMMON,
    path: "/compress-png",
    label: "Compress PNG",
    summary: "Smaller, and still transparent",
    icon: Shrink,
    lead: "Make PNG and GIF pictures smaller and keep their transparency.",
    features: {
      ...TARGET_SIZE,
      "Lossless if you like": "The lowest level changes no pixel of a PNG. Compare the others before and after.",
      "Animations still move": "A GIF or an animated PNG keeps every frame and its timing.",
    },
    suits: suitsFormats("png", "apng", "gif"),
    widget: (slots) => <Compressor accept="png,gif" {...slots} />,
  },
  {
    ...COMMON,
    path: "/compress-jpg",
    label: "Compress JPG",
    summary: "Fit a photo under a size limit",
    icon: ImageDown,
    lead: "Make JPG, WebP and AVIF photos smaller, or fit them under an upload limit.",
    features: {
      ...TARGET_SIZE,
      "See the difference": "Compare each photo before and after, then try another level if you wish.",
      "No location": "The place where a photo was taken is removed from it.",
    },
    suits: suitsFormats("jpeg", "webp", "avif"),
    widget: (slots) => <Compressor accept="jpg,webp,avif" {...slots} />,
  },
  {
    ...COMMON,
    path: "/compress-video",
    label: "Compress Video",
    summary: "Fit a clip in 10 MB",
    icon: FileVideo,
    lead: "Make a video or a sound file small enough for a chat or an e-mail.",
    features: {
      ...TARGET_SIZE,
      "Nothing is cut": "The whole length stays, with its sound and subtitles. Its location is removed.",
      "Sound files too": "MP3, M4A and others keep their format. Lossless sound, such as WAV, becomes MP3.",
    },
    suits: ({ family }) => family === "video" || family === "audio",
    widget: (slots) => <Compressor accept="video,audio" {...slots} />,
  },
];
