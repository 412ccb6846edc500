import { spawnSync } from "node:child_process";
import type { Part } from "../../apps/server/src/commands/setup/shortfalls.ts";
import { HOMEBREW_PYTHON } from "../../apps/server/src/platform/sandbox/homebrew.ts";
import { pythonTools } from "../python-tools.js";
import { type Finding, findingsOf } from "./finding.ts";

interface Target {
  name: string;
  python: string;
  /** As uv names it. */
  platform: string;
  /** Packages that pip compiles there. Set-up installs the compiler on Linux, and Homebrew requires one. */
  fromSource?: string[];
}

const LINUX_SYSTEMS = [
  { name: "Debian 12", python: "3.11", glibc: "2_36" },
  { name: "Ubuntu 24.04", python: "3.12", glibc: "2_39" },
  // Its glibc is 2.41, which uv has no name for.
  { name: "Debian 13", python: "3.13", glibc: "2_40" },
];
const TARGETS: Target[] = [
  ...LINUX_SYSTEMS.flatMap(({ name, python, glibc }) => [
    { name: `${name} x64`, python, platform: `x86_64-manylinux_${glibc}` },
    { name: `${name} arm64`, python, platform: `aarch64-manylinux_${glibc}`, fromSource: ["unrar2-cffi"] },
  ]),
  { name: "macOS arm64", python: HOMEBREW_PYTHON, platform: "aarch64-apple-darwin" },
  { name: "macOS x64", python: HOMEBREW_PYTHON, platform: "x86_64-apple-darwin", fromSource: ["cmarkgfm", "pymupdf"] },
];
const OLDEST_MACOS = "14.0";

const requirementsOf = ({ needs: { pip = [], pipLatest = [] } }: Part): string[] => [...pip, ...pipLatest];

/** Resolves with uv and pip's index. pip itself would evaluate environment markers for this machine. */
export async function* checkWheels(parts: Part[]): AsyncIterable<Finding> {
  const tools = pythonTools("platform-checks", "scripts/platforms/tools.txt");
  const configured = spawnSync(`${tools}/pip`, ["config", "get", "global.index-url"], {
    encoding: "utf8",
  }).stdout.trim();
  const index = process.env.PIP_INDEX_URL || configured;
  const env = { ...process.env, MACOSX_DEPLOYMENT_TARGET: OLDEST_MACOS, ...(index && { UV_DEFAULT_INDEX: index }) };

  function findProblem({ python, platform, fromSource = [] }: Target, group: Part[]): string | undefined {
    const args = [
      ...["pip", "compile", "-", "--quiet", "--system-certs", "--python", `${tools}/python3`],
      ...["--python-version", python, "--python-platform", platform, "--only-binary", ":all:"],
      ...fromSource.flatMap((name) => ["--no-binary", name]),
    ];
    const input = [...new Set(group.flatMap(requirementsOf))].join("\n");
    const { status, stderr } = spawnSync(`${tools}/uv`, args, { input, env, encoding: "utf8" });
    if (status === 0) return undefined;
    if (!stderr.includes("No solution found")) throw new Error(stderr);
    return stderr
      .replace(/^.*No solution found\D*?:/s, "")
      .replace(/hint:.*/s, "")
      .replace(/\s+/g, " ")
      .trim();
  }

  for (const target of TARGETS) {
    const subject = `wheels for ${target.name}, Python ${target.python}`;
    const wanted = parts.filter((part) => requirementsOf(part).length > 0);
    const together = findProblem(target, wanted);
    const alone = (together ? wanted : []).flatMap((part) => {
      const problem = findProblem(target, [part]);
      return problem ? [`${part.id}: ${problem}`] : [];
    });
    yield* findingsOf(subject, together && alone.length === 0 ? [together] : alone);
    for (const name of target.fromSource ?? []) yield { status: "note", text: `${subject}: ${name} is compiled` };
  }
}
