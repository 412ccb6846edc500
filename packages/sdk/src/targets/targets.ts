import { type FormatInfo, type FormatsReply, matchesFormat, parseFormatNames } from "@filewright/protocol";
import { FilewrightError } from "../errors.ts";
import type { TaskInput } from "../tasks/input.ts";
import type { Task } from "../tasks/task-core.ts";
import type { OptionValues } from "../tool-options.ts";
import type { Upload } from "../uploads/upload.ts";
import { formatsByFileName } from "./format-names.ts";

/** The usual target for each family. The second is for a file that already has the first format. */
const SUGGESTED: Record<string, string[]> = {
  documents: ["pdf", "docx"],
  images: ["jpeg", "png"],
  audio: ["mp3", "wav"],
  video: ["mp4", "mp3"],
  ebooks: ["epub", "pdf"],
  fonts: ["woff2", "ttf"],
  archives: ["zip", "7z"],
  subtitles: ["srt", "vtt"],
};

/** Listed before the rarer formats of their family. */
const COMMON = " pdf docx xlsx pptx txt csv jpeg png webp gif svg avif mp3 wav m4a flac mp4 webm mov mkv epub zip srt ";

export interface TargetOptions {
  /** One format fixes the target. A list of formats or families narrows the choice. */
  to?: string | readonly string[];
  /** The target that is chosen at first, where the file can reach it. */
  defaultTo?: string;
  /** Options for every file, in camelCase: `{ quality: 80, width: 1600 }`. */
  options?: OptionValues;
}

/** By content once the backend has inspected the file, and by name until then. */
function formatOfInput({ upload, name }: TaskInput, formats: FormatInfo[] = []): FormatInfo | undefined {
  return upload ? formats.find(({ id }) => id === upload.format) : formatsByFileName(formats, name)[0];
}

/** The target, if `to` names exactly one format. */
export function fixedTarget({ to }: TargetOptions): string | undefined {
  const [only, ...more] = parseFormatNames(to);
  return only && !more.length && !SUGGESTED[only] ? only : undefined;
}

/** The formats that a file can reach and the host offers, its own family first. */
export function targetsOf(input: TaskInput, formats: FormatInfo[] = [], to?: TargetOptions["to"]): FormatInfo[] {
  const source = formatOfInput(input, formats);
  const reachable = new Set((input.upload ?? source)?.targets);
  const offered = parseFormatNames(to);
  const rank = ({ id, group }: FormatInfo): string =>
    `${+(group !== source?.group)}${+!COMMON.includes(` ${id} `)}${id}`;
  return formats
    .filter((format) => reachable.has(format.id) && (!offered.length || matchesFormat(format, offered)))
    .map((format) => [rank(format), format] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, format]) => format);
}

/** Tasks that were asked to start before they had a target. */
const startRequested = /* @__PURE__ */ new WeakSet<Task>();

/** Starts the idle tasks. One that has no target yet starts later, when `assignTarget` knows its format. */
export function startWithTargets(tasks: readonly Task[], formats: FormatsReply | undefined): void {
  for (const task of tasks) {
    const { status, inputs, options } = task.state.peek();
    if (status !== "idle") continue;
    if (options.to || (formats && inputs[0]?.upload)) {
      startRequested.delete(task);
      task.start();
    } else startRequested.add(task);
  }
}

/** Why a file can reach none of the targets that the host offers. A file may also stay in its own format. */
function refusalOf(upload: Upload, formats: FormatInfo[], fixed = ""): FilewrightError | undefined {
  const named = formats.filter((format) => matchesFormat(format, [fixed])).map(({ id }) => id);
  if (named.includes(`${upload.format}`)) return undefined;
  const [from, to] = [`${upload.format}`.toUpperCase(), fixed.toUpperCase()];
  const message = `This ${from} file cannot be converted to ${to || "any format that is offered here"}.`;
  return (
    upload.targetRefusals[`${named[0]}`] ??
    new FilewrightError("unsupported_conversion", message, { params: { from, to } })
  );
}

/**
 * Gives an idle task a target that its file can reach, and keeps its current target if possible. Refuses the task if
 * there is none. Call it again when the upload ends or the formats load.
 */
export function assignTarget(task: Task, formats: FormatsReply | undefined, settings: TargetOptions): void {
  const { status, inputs, options, error } = task.state.peek();
  const [input] = inputs;
  if (!input || (status !== "idle" && error?.code !== "unsupported_conversion")) return;
  const targets = targetsOf(input, formats?.formats, settings.to);
  const source = formatOfInput(input, formats?.formats);
  const suggested = SUGGESTED[source?.group ?? ""]?.filter((id) => id !== source?.id) ?? [];
  const fixed = fixedTarget(settings);
  const preferences = parseFormatNames(fixed ?? [String(options.to ?? ""), settings.defaultTo ?? "", ...suggested]);
  const matches = preferences.map(
    (name) => targets.find(({ id }) => id === name) ?? targets.find(({ extensions }) => extensions.includes(name)),
  );
  const reachable = matches.find(Boolean)?.id ?? (fixed ? undefined : targets[0]?.id);
  const to = reachable ?? fixed;
  // Keep the current target until the formats have loaded.
  if (to !== options.to && (formats || fixed)) task.setOptions({ to });
  const { upload } = input;
  // If the backend lists no tools for the upload, its targets are only a guess, so do not refuse it.
  const refusal =
    !reachable && formats && upload?.tools?.includes(task.tool) && refusalOf(upload, formats.formats, fixed);
  if (refusal && task.state.peek().status === "idle") task.refuse(refusal);
  if (startRequested.has(task)) startWithTargets([task], formats);
}

/** Changes the target, and drops the options that the user set and that do not apply to the new one. */
export function changeTarget(task: Task, to: string, presets: OptionValues = {}): void {
  const { inputs, options } = task.state.peek();
  const applicable = ["password", ...(inputs[0]?.upload?.options[to] ?? [])];
  const dropped = Object.keys(options).filter((name) => !applicable.includes(name) && options[name] !== presets[name]);
  task.setOptions({ ...Object.fromEntries(dropped.map((name) => [name, presets[name]])), to });
}
