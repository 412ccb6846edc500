import type { Needs } from "../sandbox/needs.ts";
import { readSettings } from "../settings.ts";
import { installPythonPackages } from "../setup/python-environment.ts";
import { installSystemPackages } from "../setup/system-packages.ts";
import { PARTS } from "../tools/installation.ts";

const SANDBOX_NEEDS: Needs = { apt: ["bubblewrap", "util-linux", "python3", "python3-venv"], brew: ["python"] };

export interface SetupOptions {
  ifMissing?: boolean;
  apt?: string[];
}

export async function setup({ ifMissing = false, apt }: SetupOptions): Promise<void> {
  const { FILEWRIGHT_ENGINES_DIR: enginesFolder } = readSettings();
  const needs = [SANDBOX_NEEDS, { apt }, ...PARTS.map((part) => part.needs)];
  const hasSystem = await installSystemPackages(needs);
  const hasPython = await installPythonPackages(enginesFolder, needs, !ifMissing);
  if (ifMissing) return;
  const isWhole = hasSystem && hasPython;
  console.error(isWhole ? "Every engine is installed." : "Some engines are missing. The server runs with the rest.");
  process.exitCode = isWhole ? 0 : 1;
}
