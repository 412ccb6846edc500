import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file is one folder below the server's root, in `src` and in the bundle alike. */
export const SERVER_ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** A file that ships with the package, by its path from the repository's root. */
export function packagePath(path: string): string {
  return join(SERVER_ROOT, "../..", path);
}

/** A file that ships beside the server's source, such as Python glue, by its path from `src`. */
export function sourcePath(path: string): string {
  return join(SERVER_ROOT, "src", path);
}
