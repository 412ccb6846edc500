// `filewright/react-widgets` must find the SDK inside the root package, not under a name in a registry.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./steps.js";

const source = join(ROOT, "packages/react-widgets/dist");
const target = join(ROOT, "dist/react-widgets");

rmSync(join(ROOT, "dist"), { recursive: true, force: true });
cpSync(join(ROOT, "packages/sdk/dist"), join(ROOT, "dist/sdk"), { recursive: true });
cpSync(source, target, { recursive: true, filter: (path) => path !== join(source, "embed") });

for (const name of readdirSync(target, { recursive: true, encoding: "utf8" }).filter((one) => /\.[jt]s$/.test(one))) {
  const path = join(target, name);
  writeFileSync(path, readFileSync(path, "utf8").replace(/(["'])@filewright\/sdk\1/g, '"filewright/sdk"'));
}
