import { mkdir, readdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const server = join(import.meta.dirname, "..");

/** Tests run the server from source, but a sandboxed Node worker has to be plain JavaScript. */
export default async function buildWorkers() {
  const sources = await readdir(join(server, "src"), { recursive: true });
  const { outputFiles } = await build({
    entryPoints: sources.filter((path) => path.endsWith(".worker.ts")).map((path) => join(server, "src", path)),
    outbase: join(server, "src"),
    outdir: join(server, "dist/workers"),
    alias: { "@filewright/protocol": join(server, "../../packages/protocol/src") },
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    write: false,
  });
  for (const { path, contents } of outputFiles) {
    // Renamed into place, because another run may be starting this worker.
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.${process.pid}`, contents);
    await rename(`${path}.${process.pid}`, path);
  }
}
