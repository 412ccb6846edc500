import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const LUCIDE = dirname(createRequire(import.meta.url).resolve("lucide-react/package.json"));

async function usedIcons(sources: string): Promise<Set<string>> {
  const files = (await readdir(sources, { recursive: true })).filter((name) =>
    /(?<!\.test|\.stories)\.tsx?$/.test(name),
  );
  const code = (await Promise.all(files.map((name) => readFile(join(sources, name), "utf8")))).join("");
  const lists = [...code.matchAll(/import \{([^}]+)\} from "lucide-react"/g)];
  const names = lists.flatMap(([, list = ""]) => list.split(",").map((one) => one.trim().split(" ")[0] ?? ""));
  return new Set(names.filter((name) => name && name !== "type"));
}

/**
 * Writes the icons that `sources` import to `outdir`, a module each, with their licence. All of lucide-react would be
 * most of an install.
 */
export async function bundleIcons(sources: string, outdir: string): Promise<void> {
  const index = await readFile(join(LUCIDE, "dist/esm/lucide-react.mjs"), "utf8");
  const icons = [...(await usedIcons(sources))].map((name) => {
    const file = new RegExp(`default as ${name}\\b.*'\\./icons/(.+)\\.mjs'`).exec(index)?.[1];
    if (!file) throw new Error(`lucide-react has no icon "${name}".`);
    return { name, file };
  });
  await build({
    entryPoints: [...new Set(icons.map(({ file }) => join(LUCIDE, `dist/esm/icons/${file}.mjs`)))],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    external: ["react"],
    // Also drops the comments that name each module's path on the machine that built it.
    minifyWhitespace: true,
    banner: { js: '"use client";' },
  });
  const lines = icons.map(({ name, file }) => `export { default as ${name} } from "./${file}.js";\n`);
  await writeFile(join(outdir, "index.js"), lines.join(""));
  await copyIconLicence(join(outdir, "LICENSE"));
}

export function copyIconLicence(path: string): Promise<void> {
  return copyFile(join(LUCIDE, "LICENSE"), path);
}
