import { readFileSync } from "node:fs";
import { packagePath } from "../../apps/server/src/paths.ts";
import type { SiteManifest } from "../../packages/protocol/src/index.ts";

export const readBuilt = (path: string) => readFileSync(packagePath(`apps/site/dist/${path}`), "utf8");

export const PATHS = (JSON.parse(readBuilt("site.json")) as SiteManifest).pages.map(({ path }) => path);
