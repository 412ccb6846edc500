import type { FormatInfo, Task } from "@filewright/sdk";
import {
  assignTarget,
  changeTarget,
  fixedTarget,
  startWithTargets,
  type TargetOptions,
  targetsOf,
} from "@filewright/sdk";
import { type ButtonHTMLAttributes, useEffect } from "react";
import { useFilewright } from "../provider/useFilewright.ts";
import { type FileToolOptions, type FileToolState, useFileTool } from "./useFileTool.ts";
import { useLatest } from "./useLatest.ts";

export interface ConverterOptions extends FileToolOptions, TargetOptions {
  /** Converts each file as soon as it is added. */
  autoStart?: boolean;
}

export interface ConverterState extends FileToolState {
  /** The formats that a row's file can reach, among those that `to` offers. */
  targetsOf(task: Task): FormatInfo[];
  setTarget(task: Task, to: string): void;
  /**
   * For the button that converts every waiting file. If it is pressed during an upload, the conversion waits for the
   * upload.
   */
  getStartProps(): ButtonHTMLAttributes<HTMLButtonElement>;
  /** For the button that saves all results. */
  getSaveProps(): ButtonHTMLAttributes<HTMLButtonElement>;
}

const awaitingStart = new WeakSet<Task>();

/** Everything that `Converter` does, for markup of your own. */
export function useConverter(options: ConverterOptions = {}): ConverterState {
  useFilewright("useConverter()");
  const latest = useLatest(options);
  const tool = useFileTool(
    "convert",
    {
      keySuffix: `${options.accept ?? ""}>${options.to ?? ""}`,
      ...options,
      onUpload(upload, task) {
        assignTarget(task, catalogue, options);
        // A row that is restored after a reload has already been started once.
        if (options.autoStart && awaitingStart.delete(task)) startWithTargets([task], catalogue);
        options.onUpload?.(upload, task);
      },
    },
    (sources, { list }, formats) => {
      const to = fixedTarget(options);
      for (const task of list.add(sources, to ? { to } : undefined)) {
        assignTarget(task, formats, options);
        if (options.autoStart && to) task.start();
        else awaitingStart.add(task);
      }
    },
    fixedTarget(options),
  );
  const { list, summary } = tool;
  const catalogue = tool.formats.data;

  const settings = String(options.to);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `settings` replaces a prop that is a new object at each render
  useEffect(() => {
    for (const task of list.tasks.peek()) assignTarget(task, catalogue, latest.current);
  }, [list, catalogue, settings, latest]);

  return {
    ...tool,
    targetsOf: (task) => task.state.peek().inputs.flatMap((input) => targetsOf(input, catalogue?.formats, options.to)),
    setTarget: (task, to) => changeTarget(task, to, options.options),
    getStartProps: () => ({
      type: "button",
      disabled: !summary.idle,
      onClick: () => startWithTargets(list.tasks.peek(), catalogue),
    }),
    getSaveProps: () => ({ type: "button", disabled: !summary.downloadable, onClick: () => tool.save() }),
  };
}
