import {
  type Accept,
  acceptAttribute,
  acceptsFileName,
  type Formats,
  isBusy,
  matchesFormat,
  parseFormatNames,
  type Source,
  type ToolName,
} from "@filewright/sdk";
import { useCallback, useRef, useState } from "react";
import { useFilewright } from "../provider/useFilewright.ts";
import { type DropzoneOptions, type DropzoneState, useDropzone } from "./useDropzone.ts";
import { useLatest } from "./useLatest.ts";
import { type Loaded, useLoaded } from "./useLoaded.ts";
import { type TasksOptions, type TasksSetup, type TasksState, useTasks } from "./useTasks.ts";

export interface FileToolOptions extends TasksOptions {
  /** The families (`images`) and formats (`heic`) that are asked for. All by default. */
  accept?: Accept;
  /**
   * What happens to a file outside `accept`. It is checked by its name before the upload, and by its content after.
   * @default "refuse"
   */
  otherFiles?: "refuse" | "convert";
  /** With `false`, a new file replaces the one before. @default true */
  multiple?: boolean;
  disabled?: boolean;
  onRefuse?: (fileName: string) => void;
}

export interface FileToolState extends TasksState, DropzoneState {
  formats: Loaded<Formats>;
  /** The names in `accept`. */
  accepted: string[];
  /** The names of the files of the last drop that were not accepted. */
  refused: string[];
  /** Adds files from elsewhere than the drop zone. */
  add(sources: Source[]): Promise<void>;
}

/** Files are added in steps, so that the page stays responsive. */
const FILES_PER_STEP = 20;

/**
 * A tool that takes files: its drop zone and its rows. `place` puts accepted files into tasks. With a fixed
 * `target`, only the formats that matter for it are loaded.
 */
export function useFileTool(
  tool: ToolName,
  options: FileToolOptions & TasksSetup & Pick<DropzoneOptions, "emptyFolders">,
  place: (sources: Source[], tasks: TasksState, formats?: Formats) => void,
  target?: string,
): FileToolState {
  const { client } = useFilewright("A Filewright tool");
  const { multiple = true, disabled } = options;
  const [refused, setRefused] = useState<string[]>([]);
  const element = useRef<HTMLElement | null>(null);
  const accepted = parseFormatNames(options.accept);
  const strict = accepted.length > 0 && options.otherFiles !== "convert";
  const names = strict ? accepted.join() : undefined;
  const load = useCallback(async () => {
    const found = await client.formats(target ? { to: target, accept: names } : {});
    if (found.unavailable && !found.options.tools[tool]) throw found.unavailable;
    return found;
  }, [client, tool, target, names]);
  const formats = useLoaded(load);
  const latestFormats = useLatest(formats.data);
  const loadFormats = (): Promise<Formats | undefined> => load().catch(() => undefined);

  function refuse(name: string): void {
    setRefused((names) => [...names, name]);
    options.onRefuse?.(name);
  }

  const tasks = useTasks(tool, {
    ...options,
    element,
    async onUpload(upload, task) {
      if (formats.error || (formats.data?.unavailable && !upload.onDevice)) formats.reload();
      // The tool's own refusal says more than `accept` can. An empty upload may be an empty folder.
      const isExempt = upload.problem && (upload.refusals[tool] || upload.size === 0);
      const all = strict && !isExempt && (await loadFormats())?.formats;
      if (!all || all.some((format) => format.id === upload.format && matchesFormat(format, accepted))) {
        return options.onUpload?.(upload, task);
      }
      const { inputs, status } = task.state.peek();
      // A busy task ignores changes, and its result would contain the file.
      if (isBusy(status)) task.cancel();
      if (inputs.length > 1) task.removeInput(inputs.find((input) => input.upload === upload)?.id ?? "");
      else task.remove();
      refuse(upload.name);
    },
  });

  async function add(sources: Source[]): Promise<void> {
    // Wait for the formats only if the file could be refused by its name.
    const catalogue = formats.data ?? (strict && !formats.error ? await loadFormats() : undefined);
    setRefused([]);
    const taken = sources.filter((source) => {
      const { name = "" } = source as { name?: string };
      return !strict || !catalogue || acceptsFileName(catalogue, accepted, name) || refuse(name);
    });
    if (!taken.length) return;
    // Restore first: a file that is added while the page loads may join, complete or replace a stored row.
    await tasks.list.restore();
    const earlier = tasks.list.tasks.peek();
    const queue = multiple ? taken : taken.slice(0, 1);
    const isLong = queue.length > FILES_PER_STEP;
    while (queue.length) {
      // Also yield before the first step, because receiving many files from the browser already takes long.
      if (isLong) await new Promise((resolve) => setTimeout(resolve));
      // The formats may have come during the wait.
      place(queue.splice(0, FILES_PER_STEP), tasks, catalogue ?? latestFormats.current);
    }
    // A file that was missing has gone into its old row.
    if (!multiple && tasks.list.tasks.peek().length > 1) for (const task of earlier) task.remove();
  }

  const accept = strict && formats.data ? acceptAttribute(formats.data, accepted) : undefined;
  const dropzone = useDropzone({ onFiles: add, multiple, disabled, accept, emptyFolders: options.emptyFolders });

  function getRootProps(): ReturnType<DropzoneState["getRootProps"]> {
    const props = dropzone.getRootProps();
    return {
      ...props,
      ref(root) {
        element.current = root;
        props.ref(root);
      },
    };
  }

  return { ...tasks, ...dropzone, getRootProps, formats, accepted, refused, add };
}
