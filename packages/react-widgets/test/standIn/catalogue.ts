import type { ConfigReply, FormatsReply, OptionDescriptor, ToolName, UploadReply } from "@filewright/protocol";
import { describeOptions, FORMATS, findFormat, splitName, TOOL_NAMES, WARNINGS } from "@filewright/protocol/catalogue";

const SHOWN = "pdf docx odt txt html jpeg png webp gif avif mp3 wav flac mp4 webm mkv zip 7z".split(" ");
const formats = FORMATS.filter(({ id }) => SHOWN.includes(id));

const OPTIONS_OF_GROUP: Record<string, string[]> = {
  documents: ["pages", "page_size", "pdfa"],
  images: ["quality", "width", "height", "fit", "background", "keep_metadata"],
  audio: ["bitrate", "sample_rate", "channels", "trim_start", "trim_end"],
  video: ["quality", "height", "frame_rate", "codec", "mute"],
};
const optionsOfTargets = Object.fromEntries(formats.map(({ id, group }) => [id, OPTIONS_OF_GROUP[group] ?? []]));

function targetsOf(group: string | undefined): string[] {
  const reaches = (other: (typeof formats)[number]): boolean =>
    other.group === group ||
    (group === "video" && other.group === "audio") ||
    (group === "images" && other.id === "pdf");
  return formats.filter(reaches).map(({ id }) => id);
}

const OCR_LANGUAGES = { eng: "English", fra: "French", deu: "German", spa: "Spanish", jpn: "Japanese" };

function optionsOf(tool: ToolName): OptionDescriptor[] {
  const choices = Object.entries(OCR_LANGUAGES).map(([value, label]) => ({ value, label }));
  return describeOptions(tool).map((option) =>
    option.type === "choices" && option.choices.length === 0 ? { ...option, choices } : option,
  );
}

export const FORMATS_REPLY: FormatsReply = {
  formats: formats.map((format) => ({ ...format, targets: targetsOf(format.group) })),
  options: { tools: Object.fromEntries(TOOL_NAMES.map((tool) => [tool, optionsOf(tool)])), targets: optionsOfTargets },
  losses: Object.fromEntries(Object.entries(WARNINGS).map(([code, { label }]) => [code, label])),
};

export const CONFIG_REPLY: ConfigReply = {
  supabase: null,
  providers: [],
  cloud: {},
  tools: TOOL_NAMES,
  access: "public",
  signup: true,
  operator: {},
  limits: {
    max_upload_bytes: 20 * 2 ** 30,
    max_megapixels: 500,
    max_archive_entries: 100_000,
    max_unpacked_bytes: 20 * 2 ** 30,
    retention_seconds: 3600,
    daily_credits: 1000,
  },
};

/** Decides by the file's name: "locked" needs a password, and every PNG has transparency. */
export function describeUpload(id: string, file: File): Omit<UploadReply, "tools" | "target_refusals"> {
  const format = findFormat(splitName(file.name).extension);
  const empty = { code: "empty_file", error: `"${file.name}" is empty. Choose a file with content.` } as const;
  return {
    filename: id,
    name: file.name,
    size: file.size,
    detected_type: format?.mime ?? "application/octet-stream",
    format: format?.id ?? null,
    targets: file.size ? targetsOf(format?.group) : [],
    losses: format?.id === "png" ? { jpeg: ["transparency_lost"] } : {},
    options: optionsOfTargets,
    details: { locked: file.name.includes("locked"), pages: format?.id === "pdf" ? 12 : undefined },
    preview: false,
    problem: file.size ? undefined : empty,
    refusals: file.size
      ? {}
      : Object.fromEntries(TOOL_NAMES.filter((tool) => tool !== "archive").map((tool) => [tool, empty])),
  };
}
