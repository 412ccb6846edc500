import which from "which";
import { runOnHost } from "../sandbox/host.ts";
import { collectNeeds, type Needs } from "../sandbox/needs.ts";
import { runStep } from "./run-step.ts";

const APT_INSTALL = ["apt-get", "install", "-y", "--no-install-recommends"];
/** Another installer may hold the lock for a while. */
const PATIENCE = ["-o", "DPkg::Lock::Timeout=600", "-o", "Acquire::Retries=3"];

const has = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

async function printedLines(command: string[]): Promise<Set<string>> {
  const lines = new Set<string>();
  await runOnHost(command, { onLine: (line) => lines.add(line.trim()) });
  return lines;
}

async function installWithApt(packages: string[]): Promise<boolean> {
  const format = ["Package", "db:Status-Status"].map((field) => `\${${field}}`).join(" ");
  const known = await printedLines(["dpkg-query", "--show", `--showformat=${format}\n`]);
  const missing = packages.filter((name) => !known.has(`${name} installed`));
  if (missing.length === 0) return true;
  if (process.getuid?.() !== 0) {
    console.error(`Some engines need system packages. Install them, then start again:\n\n  sudo apt-get update`);
    console.error(`  sudo ${[...APT_INSTALL, ...missing].join(" ")}\n`);
    return false;
  }
  // One unreachable source fails the update, but need not stop the installation.
  await runStep("Reading the package lists", [["apt-get", "update", ...PATIENCE]]);
  const install = [...APT_INSTALL, ...PATIENCE, ...missing];
  return runStep(`Installing ${missing.length} system packages`, [install], { DEBIAN_FRONTEND: "noninteractive" });
}

async function adviseHomebrew(packages: string[]): Promise<boolean> {
  const installed = await printedLines(["brew", "list", "-1"]);
  const missing = packages.filter((name) => !installed.has(name));
  if (missing.length === 0) return true;
  console.error(
    `Some engines need system packages. Install them, then start again:\n\n  brew install ${missing.join(" ")}\n`,
  );
  return false;
}

/** Installs where it may, and elsewhere prints the command that would. Says whether everything is there. */
export async function installSystemPackages(needs: Needs[]): Promise<boolean> {
  if (has("apt-get") && has("dpkg-query")) return installWithApt(collectNeeds(needs, "apt"));
  if (has("brew")) return adviseHomebrew(collectNeeds(needs, "brew"));
  console.error(
    `Install this system's equals of these Debian packages:\n\n  ${collectNeeds(needs, "apt").join(" ")}\n`,
  );
  return false;
}
