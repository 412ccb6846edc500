import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { Engine, Step } from "../../../engine.ts";
import { runDecoder } from "../../pipeline/decoding.ts";
import { PIPELINE_NEEDS } from "../../pipeline/needs.ts";
import { callPythonWorker, pathsOf } from "../../pipeline/python-worker.ts";
import { decoderRoutes } from "../../pipeline/routes.ts";
import { keepsDepth, type Page, selectedPages } from "../../pipeline/step.ts";
import { PYDICOM, PYDICOM_NEEDS } from "./client.ts";

function decode(step: Step): Promise<Page[]> {
  const task = { task: "decode", pages: selectedPages(step), deep: keepsDepth(step) };
  return runDecoder(step, async () =>
    pathsOf(await callPythonWorker(step.workspace, PYDICOM, task, [step.input.path])).map((path) => ({ path })),
  );
}

export const pydicomEngine: Engine = {
  id: "pydicom",
  name: "pydicom",
  licence: "MIT",
  needs: joinNeeds(PYDICOM_NEEDS, PIPELINE_NEEDS),
  routes: decoderRoutes(decode, { from: ["dcm"] }),
};
