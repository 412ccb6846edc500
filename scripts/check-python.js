// `lint` runs ruff on all Python, and `types` runs mypy on the server's.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pythonTools } from "./python-tools.js";
import { ROOT, run } from "./steps.js";

const tools = pythonTools("python-checks", "scripts/python-checks.txt");

/**
 * What Python imports for a file: the file itself, or the package that it is in.
 * @param {string} file
 * @returns {string}
 */
function importedAs(file) {
  return existsSync(join(ROOT, dirname(file), "__init__.py")) ? dirname(file) : file;
}

/**
 * Starting mypy takes longer than checking a folder, so folders share a run. Two modules of one name cannot.
 * @param {string[]} files
 * @returns {string[][]}
 */
function batchesOf(files) {
  /** @type {string[][]} */
  const batches = [];
  for (const folder of new Set(files.map((file) => dirname(importedAs(file))))) {
    const modules = files.filter((file) => dirname(importedAs(file)) === folder);
    const names = modules.map((file) => basename(importedAs(file), ".py"));
    const batch = batches.find((others) => !others.some((file) => names.includes(basename(importedAs(file), ".py"))));
    if (batch) batch.push(...modules);
    else batches.push(modules);
  }
  return batches;
}

if (process.argv[2] === "lint") {
  run([`${tools}/ruff`, "check", "."]);
  run([`${tools}/ruff`, "format", "--check", "."]);
} else {
  const source = "apps/server/src";
  const files = readdirSync(join(ROOT, source), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".py"))
    .map((path) => join(source, path));
  for (const batch of batchesOf(files)) run([`${tools}/mypy`, ...batch], { quiet: true });
  console.error(`mypy passed on ${files.length} files.`);
}
