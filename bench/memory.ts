import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { withServer } from "./bench-server.ts";
import { noise, zipOf } from "./inputs.ts";
import { megabytesOf, printTable, timed } from "./measure.ts";

const SETTLE_MS = 2000;

export async function benchMemory(): Promise<void> {
  const gibibyte = noise(2 ** 30);
  const [large, archive] = [await gibibyte(), await zipOf(gibibyte)()];

  const rows = await withServer(async ({ api, pid, startMs }) => {
    await sleep(SETTLE_MS);
    const idle = { Case: "Start, then idle", ms: startMs, MB: megabytesOf(pid) };
    const upload = await timed(() => api.upload(large));
    const uploaded = { Case: "Upload 1 GiB", ms: upload.ms, MB: megabytesOf(pid, "VmHWM") };
    const extraction = await timed(async () => {
      const { outputs, error } = await api.finish(await api.start("extract", [archive]));
      if (!outputs[0]) throw new Error(error);
      const { body } = await api.request("GET", `/api/download/${outputs[0].file}`);
      await body?.pipeTo(Writable.toWeb(new Writable({ write: (_chunk, _encoding, done) => done() })));
    });
    return [
      idle,
      uploaded,
      { Case: "Upload, extract and download 1 GiB", ms: extraction.ms, MB: megabytesOf(pid, "VmHWM") },
    ];
  });
  printTable("The server's own process", rows);
}
