import { readFile, writeFile } from "node:fs/promises";
import { runOnHost } from "../sandbox/host.ts";

const SUITE = "bookworm-backports";
const SOURCE_FILE = "/etc/apt/sources.list.d/filewright-backports.list";
const SOURCE = `deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian ${SUITE} main`;

export const FROM_BACKPORTS = ["-t", SUITE];
export const ADD_SOURCE_COMMAND = `echo '${SOURCE}' | sudo tee ${SOURCE_FILE}`;

/** Those of the packages that should come from backports and have not. Only Debian 12 has any. */
export async function missingBackports(packages: string[], installed: Map<string, string>): Promise<string[]> {
  const release = await readFile("/etc/os-release", "utf8").catch(() => "");
  if (!/^VERSION_CODENAME=bookworm$/m.test(release)) return [];
  return packages.filter((name) => !installed.get(name)?.includes("~bpo"));
}

export async function hasBackportsSource(): Promise<boolean> {
  let isListed = false;
  await runOnHost(["apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE)"], {
    onLine(line) {
      isListed ||= line.trim() === SUITE;
    },
  });
  return isListed;
}

export async function addBackportsSource(): Promise<void> {
  console.error(`Adding Debian's ${SUITE} to apt's sources, in ${SOURCE_FILE}, for a current LibreOffice.`);
  await writeFile(SOURCE_FILE, `${SOURCE}\n`);
}
