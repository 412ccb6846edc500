import { dirname, resolve } from "node:path";
import { build } from "esbuild";

export const BROWSERS = ["es2022", "chrome111", "firefox115", "safari16.4"];

/** As in Vite, `import css from "./Name.css?inline"` gives a sheet's text. */
export const INLINE_CSS = /\.css\?inline$/;

export const sheetPath = (source: string, importer: string): string => resolve(dirname(importer), source);

/** The module that such an import stands for. */
export async function sheetModule(path: string): Promise<string> {
  const entryPoints = [path.replace("?inline", "")];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, target: BROWSERS, write: false });
  return `export default ${JSON.stringify(outputFiles[0]?.text)};`;
}
