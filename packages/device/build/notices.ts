import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Asset } from "./assets.ts";

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[sc]e|copying|notice)/i;

async function noticeOf(folder: string, files: string[]): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  if (/(^|[^L])GPL/.test(license)) throw new Error(`${name} is under the ${license}, which must not reach a browser.`);
  const licenceFiles = (await readdir(folder)).filter((file) => LICENCE_FILE.test(file));
  const texts = await Promise.all(licenceFiles.map((file) => readFile(join(folder, file), "utf8")));
  return [`${name} ${version} (${license})`, `In: ${files.join(", ")}`, ...texts].join("\n\n");
}

/** The licence of each package whose code is in these files. It fails for the GPL and the AGPL. */
export async function noticesFor(assets: Asset[]): Promise<string> {
  const filesByPackage = new Map<string, Set<string>>();
  for (const { path, sources } of assets) {
    for (const folder of sources.flatMap((source) => PACKAGE_FOLDER.exec(source)?.[0] ?? [])) {
      filesByPackage.set(folder, (filesByPackage.get(folder) ?? new Set()).add(path));
    }
  }
  const notices = await Promise.all([...filesByPackage].map(([folder, files]) => noticeOf(folder, [...files])));
  const compiled = await readFile(join(import.meta.dirname, "compiled-parts.txt"), "utf8");
  return [compiled, ...notices.sort()].join(`\n${"-".repeat(80)}\n\n`);
}
