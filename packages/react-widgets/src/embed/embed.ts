import { Converter } from "../convert/Converter/Converter.tsx";
import { defineElement, type LoadWidget } from "./defineElement.tsx";

export { createClient } from "@filewright/sdk";

const WIDGETS: Record<string, LoadWidget> = {
  converter: async () => Converter,
  compress: async () => (await import("../tools/Compressor/Compressor.tsx")).Compressor,
  ocr: async () => (await import("../tools/PdfOcr/PdfOcr.tsx")).PdfOcr,
  merge: async () => (await import("../tools/PdfMerger/PdfMerger.tsx")).PdfMerger,
  archive: async () => (await import("../tools/ArchiveCreator/ArchiveCreator.tsx")).ArchiveCreator,
  extract: async () => (await import("../tools/ArchiveExtractor/ArchiveExtractor.tsx")).ArchiveExtractor,
  capture: async () => (await import("../tools/WebsiteCapture/WebsiteCapture.tsx")).WebsiteCapture,
  transcribe: async () => (await import("../tools/Transcriber/Transcriber.tsx")).Transcriber,
  "youtube-transcript": async () =>
    (await import("../tools/YouTubeTranscript/YouTubeTranscript.tsx")).YouTubeTranscript,
  "youtube-download": async () => (await import("../tools/YouTubeDownloader/YouTubeDownloader.tsx")).YouTubeDownloader,
};

// This file is served at /embed/embed.js, also behind a proxy that adds a path.
const server = new URL("..", import.meta.url).href;

for (const [name, load] of Object.entries(WIDGETS)) defineElement(`filewright-${name}`, load, server);
