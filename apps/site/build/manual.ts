import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { addressOf, passagesOf, renderPage } from "./markdown.ts";

export const DOCS = fileURLToPath(new URL("../../../docs", import.meta.url));

const pageFiles = (): string[] =>
  readdirSync(DOCS, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".md"));
const read = (file: string): string => readFileSync(join(DOCS, file), "utf8");

/** The index first, then the pages in the order in which it links to them, then any others. */
function contentsModule(): string {
  const files = pageFiles();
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

function passagesModule(): string {
  return `export const PASSAGES = ${JSON.stringify(pageFiles().flatMap((file) => passagesOf(read(file), file)))};`;
}

const MODULES = new Map([
  ["\0virtual:manual", contentsModule],
  ["\0virtual:manual-passages", passagesModule],
]);

/** Makes each page of `docs/` a module, and two more of their table of contents and of the text to search. */
export function manual(): Plugin {
  return {
    name: "manual",
    resolveId: (id) => (MODULES.has(`\0${id}`) ? `\0${id}` : undefined),
    load: (id) => MODULES.get(id)?.(),
    transform: {
      filter: { id: /\.md$/ },
      handler: (source, id) => ({
        code: `export default ${JSON.stringify(renderPage(source, relative(DOCS, id)))};`,
        moduleType: "js",
      }),
    },
  };
}
