import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { addressOf, renderPage } from "./markdown.ts";

export const DOCS = fileURLToPath(new URL("../../../docs", import.meta.url));
const CONTENTS = "virtual:manual";

/** The index first, then the pages in the order in which it links to them, then any others. */
function contentsModule(): string {
  const files = readdirSync(DOCS, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".md"));
  const read = (file: string): string => readFileSync(join(DOCS, file), "utf8");
  const index = files.includes("README.md") ? read("README.md") : "";
  const rank = (file: string): number =>
    file === "README.md" ? 0 : index.indexOf(`](${file}`) + 1 || index.length + 1;

  const entries = files
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b))
    .map((file) => {
      const entry = JSON.stringify({ file, path: addressOf(file), title: renderPage(read(file), file).title });
      return `{ ...${entry}, load: () => import(${JSON.stringify(join(DOCS, file))}) }`;
    });
  return `export const MANUAL = [${entries.join(",")}];`;
}

/** Makes each page of `docs/` a module, and `virtual:manual` their table of contents. */
export function manual(): Plugin {
  return {
    name: "manual",
    resolveId: (id) => (id === CONTENTS ? `\0${CONTENTS}` : undefined),
    load: (id) => (id === `\0${CONTENTS}` ? contentsModule() : undefined),
    transform: {
      filter: { id: /\.md$/ },
      handler: (source, id) => ({
        code: `export default ${JSON.stringify(renderPage(source, relative(DOCS, id)))};`,
        moduleType: "js",
      }),
    },
  };
}
