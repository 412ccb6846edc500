import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { type Plugin, runnerImport } from "vite";
import type { ToolPage } from "../src/tool-pages/tool-page.ts";

const CARDS = "virtual:tool-cards";
const REGISTRY = fileURLToPath(new URL("../src/tool-pages/index.ts", import.meta.url));

/** No widget is rendered here, so their code need not be loaded. */
const withoutWidgets: Plugin = {
  name: "without-widgets",
  enforce: "pre",
  // Without an alias, Node would import the built package, and no plugin would be asked.
  config: () => ({ resolve: { alias: { "@filewright/react-widgets": "virtual:widgets" } } }),
  resolveId: (id) => (id === "virtual:widgets" ? "\0widgets" : undefined),
  load: (id) => (id === "\0widgets" ? "" : undefined),
};

function cardsModule(pages: ToolPage[]): string {
  const icons = new Set(pages.map(({ icon }) => icon.displayName));
  // Rows are smaller than objects, and every page loads this module.
  const rows = pages.map(
    ({ path, label, summary, group, tool, icon }) =>
      `[${[path, label, summary, group, tool].map((text) => JSON.stringify(text))}, ${icon.displayName}]`,
  );
  const fields = "path, label, summary, group, tool, icon";
  return `import { ${[...icons]} } from "lucide-react";
    export const TOOL_CARDS = [${rows}].map(([${fields}]) => ({ ${fields} }));`;
}

/** Makes `virtual:tool-cards` from the tool pages, so that the home page does not load their texts and widgets. */
export function toolCards(): Plugin {
  return {
    name: "tool-cards",
    resolveId: (id) => (id === CARDS ? `\0${CARDS}` : undefined),
    async load(id) {
      if (id !== `\0${CARDS}`) return undefined;
      const registry = await runnerImport<{ TOOL_PAGES: ToolPage[] }>(REGISTRY, { plugins: [withoutWidgets] });
      // The dev server takes a watched file for an import, and a virtual module is no file.
      for (const file of [REGISTRY, ...registry.dependencies.filter(isAbsolute)]) this.addWatchFile(file);
      return cardsModule(registry.module.TOOL_PAGES);
    },
  };
}
