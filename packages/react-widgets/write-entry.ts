import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { transform } from "esbuild";
import { builtPathOf } from "./common-modules.ts";

/**
 * Writes the package's entry as one `export *` for each line of `source`. From an entry that names its exports, esbuild
 * loads at once whatever a lazy chunk shares with any of them, such as all of `Preview` for a converter. Next.js refuses
 * `export *` under "use client", so that directive stands in the small modules that name the exports.
 */
export async function writeEntry(source: string, outdir: string): Promise<void> {
  const { code } = await transform(await readFile(source, "utf8"), { loader: "ts" });
  await mkdir(join(outdir, "exports"));
  let entry = "";
  for (const [, names, path = ""] of code.matchAll(/export (\{[^}]*\w[^}]*\}) from "\.\/(.+)"/g)) {
    const file = `exports/${path.replaceAll("/", "-").replace(/tsx?$/, "js")}`;
    await writeFile(join(outdir, file), `"use client";\nexport ${names} from "../${builtPathOf(path)}";\n`);
    entry += `export * from "./${file}";\n`;
  }
  await writeFile(join(outdir, "index.js"), entry);
}
