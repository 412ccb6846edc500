import { readdirSync, readFileSync } from "node:fs";

export function readProcessFile(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    // It ended between the listing and the read.
    return "";
  }
}

const allProcesses = () => readdirSync("/proc").map(Number).filter(Boolean);

export function descendantsOf(pid: number) {
  const parents = allProcesses().map((one) => ({
    one,
    parent: Number(/PPid:\s+(\d+)/.exec(readProcessFile(one, "status"))?.[1]),
  }));
  const below = (parent: number): number[] =>
    parents.filter((entry) => entry.parent === parent).flatMap(({ one }) => [one, ...below(one)]);
  return below(pid);
}

/** The programs that a server has started, without the sandbox around them. */
export function enginesOf(server: number, command: RegExp) {
  return descendantsOf(server).filter((pid) => {
    const line = readProcessFile(pid, "cmdline").replaceAll("\0", " ");
    return !/^(\S*\/)?(prlimit|bwrap) /.test(line) && command.test(line);
  });
}

/** Every sandbox has its folder among its arguments, so this finds those that outlived their server. */
export function sandboxesIn(dataFolder: string) {
  return allProcesses().filter((pid) => readProcessFile(pid, "cmdline").includes(`${dataFolder}/`));
}

export function killIfAlive(pid: number, signal: NodeJS.Signals = "SIGKILL") {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}
