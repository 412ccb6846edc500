// `filewright/react-widgets` and `filewright/device` must find the SDK inside the root package, not in a registry.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./steps.js";

const embed = join(ROOT, "packages/react-widgets/dist/embed");
const dist = join(ROOT, "dist");

rmSync(dist, { recursive: true, force: true });
for (const name of ["sdk", "device", "react-widgets"]) {
  cpSync(join(ROOT, "packages", name, "dist"), join(dist, name), { recursive: true, filter: (path) => path !== embed });
}

const IMPORTS_THE_SDK = /^(react-widgets.*\.[jt]s|device.index\.d\.ts)$/;
for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((one) =>
  IMPORTS_THE_SDK.test(one),
)) {
  const path = join(dist, name);
  writeFileSync(path, readFileSync(path, "utf8").replace(/(["'])@filewright\/sdk\1/g, '"filewright/sdk"'));
}
