import { readFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { basename } from "node:path";
import { build, type Plugin } from "rolldown";
import type { Assets, Built } from "./assets.ts";
import { sameThreadEncoders } from "./same-thread-encoders.ts";

const BROWSERS = ["es2022", "chrome111", "firefox115", "safari16.4"];
const LIBRARY_IMPORT = /(?<!typeof )import\("[./]+libraries\/([\w-]+)\.ts"\)/g;

/** Mediabunny's encoders must use the same copy of it as the Worker does. */
const PEER_IMPORT = /^import \{([^}]*)\} from "mediabunny";/gm;

const urlOf = (name: string): string => `globalThis.assetUrls[${JSON.stringify(name)}]`;

function assetsPlugin(assets: Assets, copied: string[]): Plugin {
  return {
    name: "assets",
    async resolveId(id, importer): Promise<string | null> {
      if (id === "virtual:asset-urls") return `\0${id}`;
      // Node's modules are named by code that does not run in a browser.
      if (isBuiltin(id)) return "\0empty";
      if (!id.endsWith("?url")) return null;
      const file = await this.resolve(id.slice(0, -"?url".length), importer);
      return file && `\0url:${file.id}?url`;
    },
    async load(id): Promise<string | null> {
      if (id === "\0virtual:asset-urls") return assets.tableModule();
      if (id === "\0empty") return "module.exports = {};";
      const path = /^\0url:(.*)\?url$/.exec(id)?.[1];
      if (!path) return null;
      await assets.add(basename(path), { content: await readFile(path), sources: [path] });
      copied.push(path);
      return `export default ${urlOf(basename(path))};`;
    },
    transform: {
      filter: { id: /device.src.*\.ts$|@mediabunny/ },
      handler: (code) =>
        code
          .replace(LIBRARY_IMPORT, (_, name: string) => `import(${urlOf(`${name}.js`)})`)
          .replace(PEER_IMPORT, (_, names: string) => `const {${names}} = await import(${urlOf("mediabunny.js")});`),
    },
  };
}

/** Builds one file that imports nothing. `import("…/libraries/x.ts")` and `"…?url"` are looked up among the assets. */
export async function bundle(input: string, assets: Assets): Promise<Built> {
  const copied: string[] = [];
  const { output } = await build({
    input,
    platform: "browser",
    write: false,
    tsconfig: false,
    transform: { target: BROWSERS },
    plugins: [sameThreadEncoders, assetsPlugin(assets, copied)],
    output: { minify: true, codeSplitting: false },
  });
  return { content: output[0].code, sources: [...output[0].moduleIds, ...copied] };
}
