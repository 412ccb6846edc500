import { readFile } from "node:fs/promises";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { program } from "../../apps/server/test/programs.ts";
import { pack } from "./support/project.ts";

describe.each(["packages/sdk", "packages/device", "packages/react-widgets", "."])("the tarball of %s", (folder) => {
  let tarball: string;
  beforeAll(async () => {
    tarball = await pack(folder);
  });

  test("is clean for publint, and has a README and a licence", async () => {
    const bytes = new Uint8Array(await readFile(tarball)).buffer;
    const { messages, pkg } = await publint({ pack: { tarball: bytes }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg, { color: false }))).toEqual([]);
    const files = (await program(["tar", "-tf", tarball])).split("\n");
    expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
  });

  test("has types that resolve, by attw", async () => {
    const { exports } = JSON.parse(await readFile(packagePath(`${folder}/package.json`), "utf8"));
    const scripts = Object.keys(exports).filter((name) => exports[name].types);
    const attw = [packagePath("node_modules/.bin/attw"), tarball, "--profile", "esm-only", "--no-definitely-typed"];
    // It exits with an error at any problem.
    const report = await program([...attw, "--format", "ascii", "--no-color", "--entrypoints", ...scripts]);
    expect(report.match(/^bundler: 🟢/gm)).toHaveLength(scripts.length);
  });
});
