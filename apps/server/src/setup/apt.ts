import { runOnHost } from "../sandbox/host.ts";
import { runStep } from "./run-step.ts";

export const APT_INSTALL = ["apt-get", "install", "-y", "--no-install-recommends"];
/** Another installer may hold the lock for a while. */
const PATIENCE = ["-o", "DPkg::Lock::Timeout=600", "-o", "Acquire::Retries=3"];

/** The version of each installed package. */
export async function installedVersions(): Promise<Map<string, string>> {
  const format = ["db:Status-Status", "Package", "Version"].map((field) => `\${${field}}`).join(" ");
  const versions = new Map<string, string>();
  await runOnHost(["dpkg-query", "--show", `--showformat=${format}\n`], {
    onLine(line) {
      const [status, name = "", version = ""] = line.trim().split(" ");
      if (status === "installed") versions.set(name, version);
    },
  });
  return versions;
}

export function readPackageLists(): Promise<boolean> {
  return runStep("Reading the package lists", [["apt-get", "update", ...PATIENCE]]);
}

/** `names` may begin with more options for apt-get. */
export function aptInstall(title: string, names: string[]): Promise<boolean> {
  return runStep(title, [[...APT_INSTALL, ...PATIENCE, ...names]], { DEBIAN_FRONTEND: "noninteractive" });
}
