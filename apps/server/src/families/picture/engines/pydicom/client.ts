import type { Header } from "@filewright/protocol/rules/picture/facts";
import { type Needs, onMacOS } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { MALLOC_SETTINGS } from "../../pipeline/malloc-settings.ts";
import { callPythonWorker } from "../../pipeline/python-worker.ts";

export const PYDICOM: WarmProgram = {
  id: "pydicom",
  command: pythonCommand("families/picture/engines/pydicom/worker.py"),
  env: MALLOC_SETTINGS,
};

export const PYDICOM_NEEDS: Needs = {
  modules: ["pydicom", "numpy", "PIL"],
  apt: ["python3-numpy"],
  pip: ["pydicom==3.0.1", onMacOS("numpy>=2")],
};

export async function describeDicom(workspace: Workspace, path: string): Promise<Header> {
  return (await callPythonWorker<Header>(workspace, PYDICOM, { task: "describe" }, [path])).result;
}
