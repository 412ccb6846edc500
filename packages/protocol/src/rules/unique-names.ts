import { PathNamer } from "./archive/path-namer.ts";

/** Returns a function that adds a number to a name that it has seen before. It ignores letter case, as most desktops do. */
export function uniqueNamer(): (name: string) => string {
  const namer = new PathNamer((name) => name.normalize("NFC").toLowerCase());
  return (name) => namer.nameFile(name);
}
