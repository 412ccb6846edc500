import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { descendantsOf } from "../apps/server/test/processes.ts";
import { program, scratchPath } from "../apps/server/test/programs.ts";
import { bareEngineMs } from "./bare-engine.ts";
import { withServer } from "./bench-server.ts";
import { type Case, HEADLINE_CASES, onePage } from "./cases.ts";
import { noise, soffice } from "./inputs.ts";
import { median, megabytesOf, peakDuring, printTable, timed } from "./measure.ts";
import { download, runJob, upload } from "./plain-client.ts";
import { withUnoserver } from "./unoserver.ts";

const ROUNDS = 5;
const BURST = 20;

type Phases = Record<"total" | "upload" | "queue" | "engine" | "verify" | "download", number>;

async function convertOnce(
  url: string,
  path: string,
  { target, options }: Pick<Case, "target" | "options">,
): Promise<Phases> {
  const started = performance.now();
  const sent = await timed(() => upload(url, path));
  const request = { tool: "convert", inputs: [sent.result.filename], options: { target_format: target, ...options } };
  const { outputs, timings } = await runJob(url, request);
  const fetched = await timed(async () => {
    for (const { file } of outputs) await download(url, file);
  });
  return { total: performance.now() - started, upload: sent.ms, ...timings, download: fetched.ms };
}

async function measure(benchCase: Case): Promise<Record<string, string | number>> {
  const path = await benchCase.input();
  // Bytes of no known format are stored without an inspection, so they time the transfer alone.
  const sameSize = await noise((await stat(path)).size)();
  const plainMs = async (): Promise<number> => {
    const command = await benchCase.plain(path, scratchPath(`out.${benchCase.target}`));
    return (await timed(() => program(command))).ms;
  };
  const bare = await bareEngineMs(benchCase, ROUNDS);

  return withServer(async ({ api: { url }, pid }) => {
    const inUse = (): number => [pid, ...descendantsOf(pid)].reduce((sum, one) => sum + megabytesOf(one), 0);
    const memory = await peakDuring(inUse, () => convertOnce(url, path, benchCase));
    await convertOnce(url, path, benchCase);
    const rounds: (Phases & { plain: number; transfer: number })[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const ours = await convertOnce(url, path, benchCase);
      rounds.push({ ...ours, transfer: (await timed(() => upload(url, sameSize))).ms, plain: await plainMs() });
    }
    const of = (phase: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[phase]));
    return {
      Case: benchCase.name,
      Ours: of("total"),
      Plain: of("plain"),
      Gain: `${(of("plain") / of("total")).toFixed(1)}×`,
      "Beyond plain and transfer": of("total") - (of("plain") + of("transfer") + of("download")),
      Bare: bare,
      Upload: of("transfer"),
      Inspect: Math.max(0, of("upload") - of("transfer")),
      Queue: of("queue"),
      Engine: of("engine"),
      Verify: of("verify"),
      Download: of("download"),
      "Peak MB": memory,
    };
  });
}

export async function benchConversions(title: string, cases: Case[]): Promise<void> {
  const only = new RegExp(process.env.BENCH_ONLY ?? "", "i");
  const rows = [];
  for (const benchCase of cases.filter(({ name }) => only.test(name))) rows.push(await measure(benchCase));
  printTable(`${title} (ms)`, rows);
}

export async function benchBurst(): Promise<void> {
  const path = await onePage();
  const plain = await timed(async () => {
    for (let file = 0; file < BURST; file++) await program(soffice(path, scratchPath("out.pdf")));
  });
  const ours = await withServer(async ({ api }) => {
    const burst = (): Promise<unknown> =>
      Promise.all(Array.from({ length: BURST }, () => convertOnce(api.url, path, { target: "pdf" })));
    const times = [];
    for (let round = 0; round <= ROUNDS; round++) times.push((await timed(burst)).ms);
    return median(times.slice(1));
  });
  const gain = `${(plain.ms / ours).toFixed(1)}×`;
  printTable("Many at once (ms)", [{ Case: `${BURST} DOCX → PDF`, Ours: ours, Plain: plain.ms, Gain: gain }]);
}

export async function benchUnoserver(): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  await withUnoserver((toPdf) =>
    withServer(async ({ api: { url } }) => {
      async function race(name: string, paths: string[], count: number): Promise<void> {
        const timeAll = async (convert: (path: string) => Promise<unknown>): Promise<number> => {
          const { ms } = await timed(() => Promise.all(paths.map(convert)));
          // Either server may still be closing a document, which must not slow the other.
          await sleep(100);
          return ms;
        };
        const [ourTimes, theirTimes] = [[] as number[], [] as number[]];
        for (let round = 0; round <= count; round++) {
          ourTimes.push(await timeAll((path) => convertOnce(url, path, { target: "pdf" })));
          theirTimes.push(await timeAll(toPdf));
        }
        const [ours, theirs] = [median(ourTimes.slice(1)), median(theirTimes.slice(1))];
        rows.push({ Case: name, Ours: ours, unoserver: theirs, Gain: `${(theirs / ours).toFixed(1)}×` });
      }
      for (const { name, input, plain } of HEADLINE_CASES) {
        if (plain === soffice) await race(name, [await input()], ROUNDS);
      }
      await race(`${BURST} DOCX → PDF`, Array(BURST).fill(await onePage()), 3);
    }),
  );
  printTable("Upload, job and download, against a warm unoserver's XML-RPC call on local paths (ms)", rows);
}
