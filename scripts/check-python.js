// `lint` runs ruff on all Python; `types` runs mypy on the glue, a folder at a time, as each is its own program.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, run, runIfStale } from "./steps.js";

const TOOLS = ".cache/python-checks";
const REQUIREMENTS = "scripts/python-checks.txt";

runIfStale({
  title: "Preparing Python's checkers",
  inputs: [],
  output: TOOLS,
  command: ["python3", "-m", "venv", TOOLS],
});
runIfStale({
  title: "Installing ruff and mypy",
  inputs: [REQUIREMENTS, `${TOOLS}/pyvenv.cfg`],
  output: `${TOOLS}/bin/mypy`,
  command: [`${TOOLS}/bin/pip`, "install", "--requirement", REQUIREMENTS],
});

if (process.argv[2] === "lint") {
  run([`${TOOLS}/bin/ruff`, "check", "."]);
  run([`${TOOLS}/bin/ruff`, "format", "--check", "."]);
} else {
  const source = "apps/server/src";
  const files = readdirSync(join(ROOT, source), { recursive: true, encoding: "utf8" }).filter((one) =>
    one.endsWith(".py"),
  );
  for (const folder of new Set(files.map(dirname))) {
    const glue = files.filter((file) => dirname(file) === folder).map((file) => join(source, file));
    run([`${TOOLS}/bin/mypy`, ...glue], { quiet: true });
  }
  console.error(`mypy passed on ${files.length} files.`);
}
