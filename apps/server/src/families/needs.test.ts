import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { sourcePath } from "../paths.ts";
import { alternativesOf } from "../platform/sandbox/needs.ts";
import type { Engine } from "./engine.ts";
import { ENGINES } from "./engines.ts";

const FILES = readdirSync(sourcePath("."), { recursive: true, encoding: "utf8" }).filter(
  (path) => !/\.test\.|__pycache__/.test(path),
);
const FOLDERS = FILES.filter((path) => /^families\/\w+\/engines\/[\w-]+$/.test(path));

const STANDARD_MODULES = execFileSync("python3", ["-c", "import sys; print(*sys.stdlib_module_names)"], {
  encoding: "utf8",
}).split(/\s/);
const OWN_MODULES = FILES.filter((path) => path.endsWith(".py")).map((path) =>
  path.endsWith("__init__.py") ? basename(dirname(path)) : basename(path, ".py"),
);

/** Modules that come with a declared program or module, or replace it on macOS. */
const PROVIDERS = {
  calibre: "calibre-debug",
  com: "soffice",
  unohelper: "soffice",
  regex: "clevercsv",
  html5lib: "html5_parser",
};

function namesIn(folder: string, extension: string, pattern: RegExp) {
  const files = FILES.filter((path) => path.startsWith(`${folder}/`) && path.endsWith(extension));
  return new Set(
    files.flatMap((path) => [...readFileSync(sourcePath(path), "utf8").matchAll(pattern)].map(([, name]) => name)),
  );
}

test.each(FOLDERS)("%s is registered, and declares the programs and modules that its code names", async (folder) => {
  const engines = Object.values<Engine>(await import(sourcePath(join(folder, "index.ts")))).filter(
    (one) => one.licence,
  );
  expect(engines).not.toEqual([]);
  expect(ENGINES).toEqual(expect.arrayContaining(engines));

  const declared = engines
    .flatMap(({ needs }) => [...(needs.programs ?? []), ...(needs.modules ?? [])])
    .flatMap(alternativesOf);
  const programs = namesIn(folder, ".ts", /(?:\brun\(|command:? =? ?)\s*\[\s*"([\w-]+)"/g);
  const modules = namesIn(folder, ".py", /^\s*(?:from|import) (\w+)[\w.]*(?: import | as |$)/gm);
  const known = new Set([...declared, ...STANDARD_MODULES, ...OWN_MODULES]);
  expect([...programs, ...modules].filter((name) => !known.has(PROVIDERS[name] ?? name))).toEqual([]);
});
