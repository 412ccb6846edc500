import { readFile, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { packagePath } from "../../../apps/server/src/paths.ts";
import { program, scratchFolder } from "../../../apps/server/test/programs.ts";
import { startSite } from "../../../apps/server/test/site.ts";

const PATH = process.env.PATH?.split(delimiter).filter((folder) => !folder.includes("node_modules"));
const INHERITED = Object.keys(process.env).filter((name) =>
  /^(NODE_ENV|NODE_PATH|VITEST.*|npm_config_local_prefix|npm_(package|lifecycle)_.*)$/.test(name),
);

/** A command as a user's shell would start it: without the workspace's programs, or what npm and Vitest have set. */
export function outside(folder: string, command: string[]) {
  const unset = INHERITED.map((name) => `--unset=${name}`);
  return [
    "env",
    `--chdir=${folder}`,
    ...unset,
    `PATH=${PATH?.join(delimiter)}`,
    "NEXT_TELEMETRY_DISABLED=1",
    ...command,
  ];
}

export const runIn = (folder: string, ...command: string[]) => program(outside(folder, command));

/** Packs a folder of the repository as it is built now, and gives the tarball's path. */
export async function pack(folder: string) {
  const destination = scratchFolder();
  const command = ["npm", "pack", "--ignore-scripts", "--json", "--pack-destination", destination];
  const [{ filename }] = JSON.parse(await runIn(packagePath(folder), ...command));
  return join(destination, filename);
}

export async function emptyProject() {
  const folder = scratchFolder();
  await writeFile(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  return folder;
}

/** Installs packages into a project, and fails if npm looks for a `@filewright` name in a registry. */
export async function install(project: string, ...packages: string[]) {
  const registry = await startSite("127.0.0.1", {});
  const scope = `npm_config_@filewright:registry=${registry.origin}`;
  await runIn(project, scope, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages);
  expect(registry.asked).toEqual([]);
}

/** A package at the version that the workspace has locked. */
export async function pinned(name: string) {
  const { packages } = JSON.parse(await readFile(packagePath("package-lock.json"), "utf8"));
  return `${name}@${packages[`node_modules/${name}`].version}`;
}
