import type { Header } from "@filewright/protocol/rules/picture/facts";
import { type Needs, onMacOS } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { callPythonWorker } from "../../pipeline/python-worker.ts";

/** ImageMagick has a FITS coder too, but in Debian 12's current build it fails on every file. */
export const ASTROPY: WarmProgram = {
  id: "astropy",
  command: pythonCommand("families/picture/engines/astropy/worker.py"),
};

export const ASTROPY_NEEDS: Needs = {
  modules: ["astropy", "numpy", "PIL"],
  apt: ["python3-astropy"],
  pip: [onMacOS("astropy>=7")],
};

export async function describeFits(workspace: Workspace, path: string): Promise<Header> {
  return (await callPythonWorker<Header>(workspace, ASTROPY, { task: "describe" }, [path])).result;
}
