// `lint` runs ruff on all Python; `types` runs mypy on the glue, a folder at a time, as each is its own program.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pythonTools } from "./python-tools.js";
import { ROOT, run } from "./steps.js";

const tools = pythonTools("python-checks", "scripts/python-checks.txt");

if (process.argv[2] === "lint") {
  run([`${tools}/ruff`, "check", "."]);
  run([`${tools}/ruff`, "format", "--check", "."]);
} else {
  const source = "apps/server/src";
  const files = readdirSync(join(ROOT, source), { recursive: true, encoding: "utf8" }).filter((one) =>
    one.endsWith(".py"),
  );
  for (const folder of new Set(files.map(dirname))) {
    const glue = files.filter((file) => dirname(file) === folder).map((file) => join(source, file));
    run([`${tools}/mypy`, ...glue], { quiet: true });
  }
  console.error(`mypy passed on ${files.length} files.`);
}
