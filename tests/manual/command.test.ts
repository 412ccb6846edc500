import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useServer } from "../../apps/server/test/harness.ts";
import { pageTexts } from "../../apps/server/test/pdf.ts";
import { program } from "../../apps/server/test/programs.ts";
import { runShell, snippetsOf } from "../support/manual.ts";
import { exampleFolder } from "./examples.ts";

const server = useServer();

test("the command's examples work as written, one after another", async () => {
  const folder = await exampleFolder();
  const script = snippetsOf("docs/command.md").map(({ code }) => code);
  const output = await runShell(script.join("\n"), folder, { HOST: server.url });

  const picture = (path: string) => sharp(join(folder, path)).metadata();
  expect(await picture("small/trip/pier.webp")).toMatchObject({ format: "webp", width: 20 });
  expect(await picture("unpacked/photos/trip/pier.png")).toMatchObject({ format: "png", width: 40 });
  expect(await picture("logo.avif")).toMatchObject({ compression: "av1" });
  expect(output).toMatch(/logo\.png \(png\) can become:[\s\S]* jpeg .*transparency/);
  expect(output).toMatch(/^transparency_lost$/m);
  expect(await pageTexts(join(folder, "report-compress.pdf"))).toEqual([expect.stringContaining("Harbour report")]);
  expect(await pageTexts(join(folder, "both.pdf"))).toHaveLength(2);
  expect(await program(["bsdtar", "-xOf", "cities.xlsx"], { cwd: folder })).toContain("717710");
});
