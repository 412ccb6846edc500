import { packagePath } from "../../apps/server/src/paths.ts";
import { runIfStale } from "../../scripts/steps.js";

const TOOLS = ".cache/api-checks";
const REQUIREMENTS = "tests/api/python-tools.txt";

/** Installs the pinned tools unless they are there, and gives the folder of their programs. */
export function pythonTools() {
  const command = ["python3", "-m", "venv", TOOLS];
  runIfStale({ title: "Preparing the API's checkers", inputs: [], output: TOOLS, command });
  runIfStale({
    title: "Installing schemathesis and the client generator",
    inputs: [REQUIREMENTS, `${TOOLS}/pyvenv.cfg`],
    output: `${TOOLS}/bin/schemathesis`,
    command: [`${TOOLS}/bin/pip`, "install", "--requirement", REQUIREMENTS],
  });
  return packagePath(`${TOOLS}/bin`);
}
