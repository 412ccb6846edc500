import type { Feature } from "../components/Features.tsx";
import type { ToolPath } from "./tools.ts";

export interface ToolText {
  lead: string;
  features: Feature[];
  /** Its page of the manual, under `/docs/`. */
  manual: string;
}

function text(manual: string, lead: string, features: Record<string, string>): ToolText {
  return { lead, manual, features: Object.entries(features).map(([title, text]) => ({ title, text })) };
}

const TARGET_SIZE = {
  "A level or a size": "Choose one of three levels, or name the size that the file has to fit.",
  "Never larger": "A file that cannot be made smaller comes back unchanged, and you are told so.",
};

const WHOLE_PAGE = {
  "A real browser": "Scripts run and lazy pictures load, in a fresh Chromium with no cookies.",
  "Top to bottom": "The whole page is taken, or just the first screen, at the width that you choose.",
};

export const TOOL_TEXTS: Record<ToolPath, ToolText> = {
  "/audio-converter": text("conversions/media", "Convert music and recordings to MP3, WAV, FLAC, M4A and more.", {
    "Tags come along": "Titles, cover art and chapters are kept wherever the new format can hold them.",
    "No needless loss": "Sound that already fits the new format is copied, bit for bit.",
    "Trim and tune": "Cut a part out, and set the bitrate, sample rate or channels for each file.",
  }),
  "/document-converter": text("conversions/documents", "Convert PDFs, Word files, spreadsheets and presentations.", {
    "Layout holds": "Fonts with the widths of Arial, Times and Calibri keep lines where they were.",
    "Tables stay exact": "A CSV's separator and encoding are detected, and 007 does not become 7.",
    "Protected files open": "Give the password when you are asked. Macros never run.",
  }),
  "/ebook-converter": text("conversions/documents", "Convert EPUB, Kindle books and comics for any reader.", {
    "For any device": "Move books between EPUB, AZW3, MOBI and FB2, or make a PDF to print.",
    "Comics in order": "The pages of a CBZ or CBR follow their numbers, so 2 comes before 10.",
    "Books without DRM": "Copy-protected books are refused, with a message that says why.",
  }),
  "/image-converter": text(
    "conversions/pictures",
    "Convert photos and graphics between HEIC, JPG, PNG, WebP and more.",
    {
      "Upright and true": "Photos are turned the right way up, and their colours are converted to sRGB.",
      "Location removed": "Camera data and the place of a photo are left out, unless you keep them.",
      "Resize on the way": "Set a width, a height or a quality. Animation and transparency stay where they can.",
    },
  ),
  "/video-converter": text("conversions/media", "Convert videos to MP4, WebM, MOV or GIF, or take out their sound.", {
    "Copied where it fits": "A video that only needs another container is copied, quickly and without loss.",
    "Every track counts": "Audio languages, subtitles and chapters are kept wherever the format allows.",
    "Trim and resize": "Cut to the exact frame, and choose the size, quality and codec.",
  }),
  "/font-converter": text("conversions/fonts", "Convert fonts between TTF, OTF, WOFF and WOFF2.", {
    "Nothing missing": "Glyphs, kerning, ligatures, colour and variation axes are kept, and checked.",
    "Old formats too": "Type 1 fonts, Mac suitcases and collections are read as well.",
    "Mind the licence": "A font's licence may forbid converting it. That is not checked here.",
  }),
  "/compress-pdf": text("tools/compress", "Make a PDF small enough to send, with its text and links intact.", {
    ...TARGET_SIZE,
    "Pages are not redrawn": "Text, links, bookmarks and forms stay as they are. The pictures get smaller.",
  }),
  "/compress-png": text("tools/compress", "Make PNG pictures smaller and keep their transparency.", {
    ...TARGET_SIZE,
    "Lossless if you like": "The lowest level changes no pixel. Compare the others before and after.",
  }),
  "/compress-jpg": text("tools/compress", "Make JPG photos smaller, or fit them under an upload limit.", {
    ...TARGET_SIZE,
    "See the difference": "Compare each photo before and after, then try another level if you wish.",
  }),
  "/pdf-ocr": text("tools/ocr", "Turn scans and photos into PDFs that you can search and copy from.", {
    "The scan stays as it is": "The recognized text lies invisibly over the picture, and pages are turned upright.",
    "Several languages": "Choose one or more of the installed languages. Handwriting is not read.",
    "Recognized here": "Tesseract's neural network runs on this service, so no page goes to a third party.",
  }),
  "/merge-pdf": text("tools/merge", "Join PDFs, pictures and office files into one PDF.", {
    "In your order": "Drag the files into place, and take only the pages that you need from each.",
    "Not only PDFs": "Photos, Word files and slides are converted on the way.",
    "Links still work": "Bookmarks, links and filled forms survive, and each file gets a bookmark.",
  }),
  "/save-website-pdf": text("tools/capture", "Save a web page as a PDF, as it looks on screen.", {
    ...WHOLE_PAGE,
    "Text stays text": "You can search and copy it, and the page's links still work.",
  }),
  "/website-png-screenshot": text("tools/capture", "Take a sharp, full-length screenshot of a web page.", {
    ...WHOLE_PAGE,
    "Every pixel": "PNG is lossless, which suits small text and fine lines.",
  }),
  "/website-jpg-screenshot": text("tools/capture", "Take a full-length screenshot of a web page as a small JPG.", {
    ...WHOLE_PAGE,
    "Easy to share": "JPG keeps a page full of photos small enough to send.",
  }),
  "/youtube-transcript": text("tools/youtube", "Get the captions of a video as text or subtitles.", {
    "Each line once": "The repeats in automatic captions are removed. Captions that people wrote come first.",
    "Text or subtitles": "Copy the words, or save them as TXT, SRT or VTT in one of the video's languages.",
    "No captions?": "Where transcription is on, the speech can be written down instead.",
  }),
  "/youtube-downloader": text("tools/youtube", "Save a video that you have the right to keep, or only its sound.", {
    "Video or sound": "Choose MP4, WebM or MKV at the height that you want, or MP3, M4A, Opus or WAV.",
    "Original quality": "Streams that the format can hold are copied and not encoded again.",
    "Public videos only": "Private, live and copy-protected videos cannot be saved, and YouTube may refuse a server.",
  }),
  "/video-transcriber": text("tools/transcribe", "Turn the speech in a video or recording into text and subtitles.", {
    "AI that runs here": "The Whisper speech model runs on this service, so no sound goes to a third party.",
    "With times": "Get plain text, SRT or VTT subtitles, or JSON with the time of every word.",
    "In its own language": "The language is detected, or you choose it. Silence gives no invented text.",
  }),
  "/create-archive": text("tools/archives", "Pack files and folders into a ZIP, 7z or tar archive.", {
    "Drop whole folders": "Their structure is kept, with names in any script.",
    "Add a password": "ZIP and 7z are encrypted with AES-256, and 7z hides the names too.",
    "For any system": "Choose ZIP, 7z, or tar with gzip, bzip2, xz or zstd.",
  }),
  "/extract-archive": text("tools/archives", "Open a ZIP, RAR, 7z or tar archive without installing anything.", {
    "Take what you need": "Look through the folders, then download one file or all of them.",
    "Names come out right": "Windows paths, old code pages and two files of one name are handled.",
    "Protected archives": "You are asked for the password if a ZIP, 7z or RAR has one.",
  }),
};
