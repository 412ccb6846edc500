import { setTimeout as sleep } from "node:timers/promises";
import { withServer } from "./bench-server.ts";
import { noise, zipOf } from "./inputs.ts";
import { megabytesOf, printTable, timed } from "./measure.ts";
import { download, runJob, upload } from "./plain-client.ts";

const SETTLE_MS = 2000;

export async function benchMemory(): Promise<void> {
  const gibibyte = noise(2 ** 30);
  const [large, archive] = [await gibibyte(), await zipOf(gibibyte)()];

  const rows = await withServer(async ({ api: { url }, pid, startMs }) => {
    await sleep(SETTLE_MS);
    const idle = { Case: "Start, then idle", ms: startMs, MB: megabytesOf(pid) };
    const sent = await timed(() => upload(url, large));
    const uploaded = { Case: "Upload 1 GiB", ms: sent.ms, MB: megabytesOf(pid, "VmHWM") };
    const extraction = await timed(async () => {
      const { outputs } = await runJob(url, { tool: "extract", inputs: [(await upload(url, archive)).filename] });
      for (const { file } of outputs) await download(url, file);
    });
    return [
      idle,
      uploaded,
      { Case: "Upload, extract and download 1 GiB", ms: extraction.ms, MB: megabytesOf(pid, "VmHWM") },
    ];
  });
  printTable("The server's own process", rows);
}
