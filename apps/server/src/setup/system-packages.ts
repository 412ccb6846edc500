import which from "which";
import { runOnHost } from "../sandbox/host.ts";
import { collectNeeds, type Needs } from "../sandbox/needs.ts";
import { APT_INSTALL, aptInstall, installedVersions, readPackageLists } from "./apt.ts";
import {
  ADD_SOURCE_COMMAND,
  addBackportsSource,
  FROM_BACKPORTS,
  hasBackportsSource,
  missingBackports,
} from "./backports.ts";

const has = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

async function installWithApt(needs: Needs[]): Promise<boolean> {
  const installed = await installedVersions();
  const backports = await missingBackports(collectNeeds(needs, "aptBackports"), installed);
  const missing = collectNeeds(needs, "apt").filter((name) => !installed.has(name) && !backports.includes(name));
  if (missing.length + backports.length === 0) return true;
  const needsSource = backports.length > 0 && !(await hasBackportsSource());
  if (process.getuid?.() !== 0) {
    const commands = [
      needsSource && ADD_SOURCE_COMMAND,
      "sudo apt-get update",
      missing.length > 0 && ["sudo", ...APT_INSTALL, ...missing].join(" "),
      backports.length > 0 && ["sudo", ...APT_INSTALL, ...FROM_BACKPORTS, ...backports].join(" "),
    ].filter(Boolean);
    console.error(`Some engines need system packages. Install them, then start again:\n\n  ${commands.join("\n  ")}\n`);
    return false;
  }
  if (needsSource) await addBackportsSource();
  // One unreachable source fails the update, but need not stop the installation.
  await readPackageLists();
  // The release's own packages come first, so that backports replace as few libraries as possible.
  const hasOwn = missing.length === 0 || (await aptInstall(`Installing ${missing.length} system packages`, missing));
  if (backports.length === 0) return hasOwn;
  const title = `Installing ${backports.length} packages from backports`;
  if (await aptInstall(title, [...FROM_BACKPORTS, ...backports])) return hasOwn;
  await aptInstall("Installing their older versions instead", backports);
  return false;
}

async function adviseHomebrew(packages: string[]): Promise<boolean> {
  const installed = new Set<string>();
  await runOnHost(["brew", "list", "-1"], { onLine: (line) => installed.add(line.trim()) });
  const missing = packages.filter((name) => !installed.has(name));
  if (missing.length === 0) return true;
  console.error(
    `Some engines need system packages. Install them, then start again:\n\n  brew install ${missing.join(" ")}\n`,
  );
  return false;
}

/** Installs where it may, and elsewhere prints the command that would. Says whether everything is there. */
export async function installSystemPackages(needs: Needs[]): Promise<boolean> {
  if (has("apt-get") && has("dpkg-query")) return installWithApt(needs);
  if (has("brew")) return adviseHomebrew(collectNeeds(needs, "brew"));
  console.error(
    `Install this system's equals of these Debian packages:\n\n  ${collectNeeds(needs, "apt").join(" ")}\n`,
  );
  return false;
}
