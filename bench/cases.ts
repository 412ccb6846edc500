import { dirname, join } from "node:path";
import * as made from "./inputs.ts";
import { rivalCommand } from "./rivals.ts";

export interface Case {
  name: string;
  input: made.Input;
  target: string;
  options?: Record<string, number>;
  /** The one command that a person would type. */
  plain(from: string, to: string): string[] | Promise<string[]>;
}

const { ffmpeg, magick, pandoc, soffice } = made;
const pair = (name: string, input: made.Input, target: string, plain: Case["plain"]): Case => ({
  name,
  input,
  target,
  plain,
});

export const onePage = made.docx(1);

/** These are compared with the default flags that other self-hosted converters use. */
export const HEADLINE_CASES: Case[] = [
  pair("1-page DOCX → PDF", onePage, "pdf", soffice),
  pair("200-row XLSX → PDF", made.xlsx, "pdf", soffice),
  pair("50-page DOCX → PDF", made.docx(50), "pdf", soffice),
  pair("H.264 MKV → MP4", made.film("mkv", made.H264), "mp4", ffmpeg()),
  pair("MPEG-4 AVI → MP4", made.film("avi", "-c:v mpeg4 -q:v 3 -c:a pcm_s16le"), "mp4", ffmpeg()),
  {
    ...pair("12 MP JPEG → WebP", made.photo12, "webp", (from, to) => ["convert", from, "-quality", "75", to]),
    options: { quality: 75 },
  },
  pair("12 MP JPEG → PNG", made.photo12, "png", magick),
];

const tenPages = made.pdf(10);
const mp4 = made.film("mp4", made.H264, 10);
const wav = made.sound("wav", 120);
const calibre = (from: string, to: string): string[] => ["ebook-convert", from, to];
const PALETTE = "-vf fps=15,scale=480:-2,split[a][b];[a]palettegen[p];[b][p]paletteuse";
const NO_BROWSER_SANDBOX = "QTWEBENGINE_CHROMIUM_FLAGS=--no-sandbox";

/** These are compared with the plain command that makes an equally correct result. */
export const COMMON_CASES: Case[] = [
  pair("HEIC → JPEG", made.heic, "jpeg", (from, to) => ["heif-convert", from, to]),
  pair("PNG → JPEG", made.png, "jpeg", magick),
  pair("WebP → PNG", made.webp, "png", magick),
  pair("JPEG → PDF", made.photo2, "pdf", (from, to) => ["img2pdf", from, "-o", to]),
  pair("PDF → DOCX", tenPages, "docx", async (from, to) => [await rivalCommand("pdf2docx"), "convert", from, to]),
  pair("PDF → JPEG", tenPages, "jpeg", (from, to) => ["pdftoppm", "-jpeg", "-r", "150", from, join(dirname(to), "p")]),
  pair("PDF → TXT", tenPages, "txt", (from, to) => ["pdftotext", from, to]),
  pair("PPTX → PDF", made.pptx, "pdf", soffice),
  pair("CSV → XLSX", made.csv, "xlsx", soffice),
  pair("DOCX → Markdown", made.docx(10), "md", pandoc),
  pair("Markdown → PDF", made.markdown(10), "pdf", (from, to) => [
    ...["sh", "-c", 'pandoc "$1" -o "$2.docx" && shift 2 && exec "$@"', "sh", from, to],
    ...soffice(`${to}.docx`, to),
  ]),
  pair("EPUB → PDF", made.epub, "pdf", (from, to) => ["env", NO_BROWSER_SANDBOX, ...calibre(from, to)]),
  pair("EPUB → AZW3", made.epub, "azw3", calibre),
  pair("MP4 → MP3", mp4, "mp3", ffmpeg("-q:a 2")),
  pair("MOV → MP4", made.film("mov", made.H264, 10), "mp4", ffmpeg("-c copy -movflags +faststart")),
  pair("MP4 → GIF", mp4, "gif", ffmpeg(PALETTE)),
  pair("WAV → MP3", wav, "mp3", ffmpeg("-q:a 2")),
  pair("WAV → FLAC", wav, "flac", ffmpeg()),
  pair("TTF → WOFF2", made.font, "woff2", (from, to) => [
    "python3",
    "-m",
    "fontTools.ttLib.woff2",
    "compress",
    from,
    "-o",
    to,
  ]),
  pair("ZIP → TAR.GZ", made.zipOf(made.folderOf(1000)), "tar.gz", (from, to) => ["bsdtar", "-czf", to, `@${from}`]),
];
