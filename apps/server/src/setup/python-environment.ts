import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { collectNeeds, type Needs } from "../sandbox/needs.ts";
import { runStep } from "./run-step.ts";

const SYSTEM_PYTHON = "/usr/bin/python3";

/** Makes the private environment. With `refresh`, it also updates the requirements that go stale. */
export async function installPythonPackages(enginesFolder: string, needs: Needs[], refresh: boolean): Promise<boolean> {
  const folder = join(enginesFolder, "python");
  const record = join(folder, "installed.txt");
  const latest = collectNeeds(needs, "pipLatest");
  const requirements = [...collectNeeds(needs, "pip"), ...latest];
  const install = [
    join(folder, "bin/python3"),
    "-m",
    "pip",
    "install",
    "--disable-pip-version-check",
    "--prefer-binary",
  ];

  const installed = existsSync(record) ? (await readFile(record, "utf8")).split("\n") : [];
  if (!requirements.every((requirement) => installed.includes(requirement))) {
    // Only the system's Python has LibreOffice's and FontForge's modules, and only it is visible in the sandbox.
    const python = process.platform === "linux" && existsSync(SYSTEM_PYTHON) ? SYSTEM_PYTHON : "python3";
    const create = [python, "-m", "venv", "--system-site-packages", folder];
    if (!(await runStep("Installing Python packages", [create, [...install, ...requirements]]))) return false;
    await writeFile(record, requirements.join("\n"));
  }
  if (!refresh || latest.length === 0) return true;
  return runStep(`Updating ${latest.join(" and ")}`, [[...install, "--upgrade", ...latest]]);
}
