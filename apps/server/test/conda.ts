import { existsSync } from "node:fs";
import which from "which";
import { packagePath } from "../src/paths.ts";
import { program } from "./programs.ts";

/** The command for a program that Debian lacks: from the PATH, or else installed from conda-forge. */
export async function condaProgram(name: string, spec: string) {
  const prefix = packagePath(`.cache/${spec.replace(/=.*/, "")}`);
  const path = which.sync(name, { nothrow: true }) ?? `${prefix}/bin/${name}`;
  if (!existsSync(path)) await program(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", spec]);
  return path;
}
