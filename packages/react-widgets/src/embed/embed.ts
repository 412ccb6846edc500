import { TOOL_TRAITS, type ToolName } from "@filewright/sdk";
import { createElement } from "react";
import { asFormControl } from "./asFormControl.ts";
import { defineElement, type LoadWidget } from "./defineElement.tsx";

export { createClient } from "./createClient.ts";

const loadConverter: LoadWidget = async () => (await import("../convert/Converter/Converter.tsx")).Converter;

const loadField: LoadWidget = async () => {
  const { FileField } = await import("../field/FileField/FileField.tsx");
  // The element takes part in the form, so the inputs inside it must not.
  return (props) => createElement(FileField, { ...props, form: "" });
};

const loadPreview: LoadWidget = async () => (await import("../preview/Preview/Preview.tsx")).Preview;

const loadRotator: LoadWidget = async () => (await import("../pdf/PdfRotator/PdfRotator.tsx")).PdfRotator;
const loadNumberer: LoadWidget = async () => (await import("../pdf/PdfNumberer/PdfNumberer.tsx")).PdfNumberer;

/** The tools whose widget adds something to the default one. */
const OWN_WIDGETS: Partial<Record<ToolName, LoadWidget>> = {
  convert: loadConverter,
  compress: async () => (await import("../tools/Compressor/Compressor.tsx")).Compressor,
  ocr: async () => (await import("../tools/PdfOcr/PdfOcr.tsx")).PdfOcr,
  organize: async () => (await import("../pdf/PdfOrganizer/PdfOrganizer.tsx")).PdfOrganizer,
  split: async () => (await import("../pdf/PdfSplitter/PdfSplitter.tsx")).PdfSplitter,
  protect: async () => (await import("../pdf/PdfProtector/PdfProtector.tsx")).PdfProtector,
  stamp: async () => (await import("../pdf/PdfWatermarker/PdfWatermarker.tsx")).PdfWatermarker,
  fill: async () => (await import("../pdf/PdfFiller/PdfFiller.tsx")).PdfFiller,
  archive: async () => (await import("../tools/ArchiveCreator/ArchiveCreator.tsx")).ArchiveCreator,
  redact: async () => (await import("../pdf/PdfRedactor/PdfRedactor.tsx")).PdfRedactor,
  capture: async () => (await import("../tools/WebsiteCapture/WebsiteCapture.tsx")).WebsiteCapture,
  transcribe: async () => (await import("../tools/Transcriber/Transcriber.tsx")).Transcriber,
  "youtube-transcript": async () =>
    (await import("../tools/YouTubeTranscript/YouTubeTranscript.tsx")).YouTubeTranscript,
  "youtube-download": async () => (await import("../tools/YouTubeDownloader/YouTubeDownloader.tsx")).YouTubeDownloader,
};

function defaultWidget(tool: ToolName): LoadWidget {
  return async () => {
    const { ToolWidget } = await import("../tools/ToolWidget/ToolWidget.tsx");
    return (props) => createElement(ToolWidget, { ...props, tool });
  };
}

const OF_ANY_TOOL = ["options", "show-options", "disabled", "storage-key", "keep-inputs"];
const OF_FILES = ["accept", "other-files", "hint"];
const BY_INPUT = { file: [...OF_FILES, "multiple", "auto-start"], files: OF_FILES, url: ["url"] };
/** The attributes that a tool's own widget adds. */
const OWN_ATTRIBUTES: Partial<Record<ToolName, string[]>> = {
  convert: ["to", "default-to", "name", "required"],
  capture: ["format"],
};
const OF_FIELD = [
  ..."name value form required disabled hint capture submit metadata deliver-to".split(" "),
  ..."to accept combine multiple min-files max-files max-bytes aspect-ratio options variants".split(" "),
];

function attributesOf(tool: ToolName): string[] {
  return [...(OWN_ATTRIBUTES[tool] ?? []), ...BY_INPUT[TOOL_TRAITS[tool].takes], ...OF_ANY_TOOL];
}

// This file is served at /embed/embed.js, also behind a proxy that adds a path.
const server = new URL("..", import.meta.url).href;

defineElement("filewright-field", loadField, server, OF_FIELD, asFormControl);
defineElement("filewright-converter", loadConverter, server, attributesOf("convert"));
defineElement("filewright-preview", loadPreview, server, ["file", "password"]);
defineElement("filewright-page-numbers", loadNumberer, server, attributesOf("stamp"));
defineElement("filewright-rotate", loadRotator, server, attributesOf("organize"));
for (const tool of Object.keys(TOOL_TRAITS) as ToolName[]) {
  defineElement(`filewright-${tool}`, OWN_WIDGETS[tool] ?? defaultWidget(tool), server, attributesOf(tool));
}
