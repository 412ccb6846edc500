import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import ts from "typescript";
import { Assets } from "./assets.ts";
import { bundle } from "./bundle.ts";
import { noticesFor } from "./notices.ts";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");

await rm(dist, { recursive: true, force: true });
const assets = new Assets(dist);

const libraries = (await readdir(join(root, "src/libraries"))).filter((name) => /^[\w-]+\.ts$/.test(name));
await Promise.all(
  [...libraries.map((name) => `libraries/${name}`), "worker/worker.ts"].map(async (entry) =>
    assets.add(entry.replace(/^.*\/|ts$/g, "").concat("js"), await bundle(join(root, "src", entry), assets)),
  ),
);

const entry = join(root, "src/index.ts");
const page = await bundle(entry, assets);
await writeFile(join(dist, "index.js"), page.content);
await writeFile(join(dist, "index.d.ts"), ts.transpileDeclaration(await readFile(entry, "utf8"), {}).outputText);
await writeFile(join(dist, "NOTICES.txt"), await noticesFor([{ ...page, path: "index.js" }, ...assets.list()]));
