import {
  ArchiveCreator,
  ArchiveExtractor,
  Compressor,
  Converter,
  PdfMerger,
  PdfOcr,
  type ToolSlots,
  Transcriber,
  WebsiteCapture,
  YouTubeDownloader,
  YouTubeTranscript,
} from "@filewright/react-widgets";
import type { FormatGroup } from "@filewright/sdk";
import type { ReactElement } from "react";
import type { ToolPath } from "./tools.ts";

interface ToolWidget {
  render(slots: ToolSlots): ReactElement;
  /** The family of formats that a converter's page lists. */
  family?: FormatGroup;
}

function converterOf(family: FormatGroup): ToolWidget {
  return { family, render: (slots) => <Converter accept={family} otherFiles="convert" {...slots} hint="" /> };
}

export const WIDGETS: Record<ToolPath, ToolWidget> = {
  "/audio-converter": converterOf("audio"),
  "/document-converter": converterOf("documents"),
  "/ebook-converter": converterOf("ebooks"),
  "/image-converter": converterOf("images"),
  "/video-converter": converterOf("video"),
  "/font-converter": converterOf("fonts"),
  "/compress-pdf": { render: (slots) => <Compressor accept="pdf" otherFiles="convert" hint="" {...slots} /> },
  "/compress-png": { render: (slots) => <Compressor accept="png" otherFiles="convert" hint="" {...slots} /> },
  "/compress-jpg": { render: (slots) => <Compressor accept="jpg" otherFiles="convert" hint="" {...slots} /> },
  "/pdf-ocr": { render: (slots) => <PdfOcr {...slots} /> },
  "/merge-pdf": { render: (slots) => <PdfMerger {...slots} /> },
  "/save-website-pdf": { render: (slots) => <WebsiteCapture format="pdf" {...slots} /> },
  "/website-png-screenshot": { render: (slots) => <WebsiteCapture format="png" {...slots} /> },
  "/website-jpg-screenshot": { render: (slots) => <WebsiteCapture format="jpeg" {...slots} /> },
  "/youtube-transcript": { render: (slots) => <YouTubeTranscript {...slots} /> },
  "/youtube-downloader": { render: (slots) => <YouTubeDownloader {...slots} /> },
  "/video-transcriber": { render: (slots) => <Transcriber {...slots} /> },
  "/create-archive": { render: (slots) => <ArchiveCreator {...slots} /> },
  "/extract-archive": { render: (slots) => <ArchiveExtractor {...slots} /> },
};
