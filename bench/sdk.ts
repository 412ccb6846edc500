import { rm } from "node:fs/promises";
import { packagePath } from "../apps/server/src/paths.ts";
import { program, scratchPath } from "../apps/server/test/programs.ts";
import { withServer } from "./bench-server.ts";
import { noise, zipOf } from "./inputs.ts";
import { printTable } from "./measure.ts";

/** The built SDK in a process of its own, which prints its peak memory in KiB. */
const SCRIPT = `
  import { createReadStream } from "node:fs";
  const [sdk, baseUrl, input, output, kind] = process.argv.slice(1);
  const client = (await import(sdk)).createClient({ baseUrl });
  const { files, jobId } = await client.extract(kind === "stream" ? createReadStream(input) : input);
  await files[0].save(output);
  await client.jobs.delete(jobId);
  console.log(process.resourceUsage().maxRSS);`;

export async function benchSdk(): Promise<void> {
  const archive = await zipOf(noise(2 ** 31))();
  const rows = await withServer(async ({ api }) => {
    const measured = [];
    for (const kind of ["path", "stream"]) {
      const output = scratchPath("saved.bin");
      const given = [packagePath("packages/sdk/dist/node.js"), api.url, archive, output, kind];
      const kibibytes = Number(await program([process.execPath, "--input-type=module", "-e", SCRIPT, ...given]));
      measured.push({ Case: `Upload a ${kind}, extract and save 2 GiB`, MB: (kibibytes * 1024) / 1e6 });
      await rm(output);
    }
    return measured;
  });
  printTable("The SDK's process in Node", rows);
}
