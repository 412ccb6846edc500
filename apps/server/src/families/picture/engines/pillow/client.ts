import type { Header } from "@filewright/protocol/rules/picture/facts";
import type { Needs } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { runDecoder } from "../../pipeline/decoding.ts";
import { MALLOC_SETTINGS } from "../../pipeline/malloc-settings.ts";
import { callPythonWorker, pathsOf } from "../../pipeline/python-worker.ts";
import { keepsAnimation, keepsDepth, type Page, type PictureStep, selectedPages } from "../../pipeline/step.ts";

export const PILLOW: WarmProgram = {
  id: "pillow",
  command: pythonCommand("families/picture/engines/pillow/worker.py"),
  env: MALLOC_SETTINGS,
};

export const PILLOW_NEEDS: Needs = { modules: ["PIL", "pillow_heif"], pip: ["pillow==13.0.0", "pillow-heif==1.9.0"] };

export const PILLOW_READS = [
  "heic",
  "avif",
  "apng",
  "ico",
  "icns",
  "qoi",
  "blp",
  "msp",
  "ora",
  "kra",
  "tga",
  "sgi",
  "gbr",
  "mpo",
];

type FileTask =
  | { task: "decode"; format: string; pages: number[]; animated: boolean; metadata: boolean; deep: boolean }
  | { task: "encode"; format: string; quality?: number; sizes?: number[] }
  | { task: "join" | "animate" };

export async function describeWithPillow(workspace: Workspace, path: string, format: string): Promise<Header> {
  return (await callPythonWorker<Header>(workspace, PILLOW, { task: "describe", format }, [path])).result;
}

/** Returns the paths of the files that Pillow wrote. */
export async function callPillow(workspace: Workspace, task: FileTask, paths: string[]): Promise<string[]> {
  return pathsOf(await callPythonWorker(workspace, PILLOW, task, paths));
}

/** Decodes the step's input, or a file that another decoder made from it. */
export function readWithPillow(
  step: PictureStep,
  { path, format }: { path: string; format: string } = { path: step.input.path, format: step.input.facts.format },
): Promise<Page[]> {
  const wanted = {
    pages: selectedPages(step),
    animated: keepsAnimation(step),
    metadata: !!step.options.keep_metadata,
    deep: format === "heic" && keepsDepth(step),
  };
  return runDecoder(step, async () => {
    const paths = await callPillow(step.workspace, { task: "decode", format, ...wanted }, [path]);
    return paths.map((page) => ({ path: page }));
  });
}
