// Mixed jobs from many clients, while engines and the server are killed at seeded moments.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { StatsReply } from "@filewright/protocol";
import fc from "fast-check";
import PQueue from "p-queue";
import makeScratchRoot from "../../apps/server/test/scratch-root.ts";
import { megabytesOf, printTable } from "../measure.ts";
import type { Outcome } from "./client.ts";

const removeScratch = await makeScratchRoot();
const { freePort } = await import("../../apps/server/test/postgres.ts");
const { enginesOf, killIfAlive, sandboxesIn } = await import("../../apps/server/test/processes.ts");
const { ServerProcess } = await import("../../apps/server/test/server-process.ts");
const { runWork } = await import("./client.ts");
const { MAKERS } = await import("./work.ts");

const CLIENTS = 50;
const ENGINE_KILL_EVERY = 40;
const SERVER_KILL_EVERY = 250;
/** How much the last quarter's memory may exceed the third's. */
const FLAT = 1.15;

const { values } = parseArgs({
  options: { jobs: { type: "string", default: "2000" }, seed: { type: "string", default: "1" } },
});
const total = Number(values.jobs);
const draws = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...MAKERS), fc.nat(), fc.nat())), {
  seed: Number(values.seed),
  numRuns: total,
});

const server = await new ServerProcess({ PORT: String(await freePort()) }).open();
const data = server.settings.FILEWRIGHT_DATA_DIR;
const outcomes: Record<Outcome, number> = { right: 0, refused: 0, "gave up": 0, wrong: 0, lost: 0 };
const kills = { engines: 0, server: 0 };
const memory: number[] = [];
const havoc = new PQueue({ concurrency: 1 });

async function strike(number: number, chance: number, victim: number): Promise<void> {
  // The second half runs in one process, so that its memory can be watched.
  if (number < total / 2 && chance % SERVER_KILL_EVERY === 0) {
    await server.stop();
    await server.open();
    kills.server += 1;
  } else if (chance % ENGINE_KILL_EVERY === 1) {
    const engines = enginesOf(server.pid, /./);
    const pid = engines[victim % engines.length];
    if (pid) killIfAlive(pid);
    if (pid) kills.engines += 1;
  }
}

const started = Date.now();
await new PQueue({ concurrency: CLIENTS }).addAll(
  draws.map(([make, chance, victim], number) => async (): Promise<void> => {
    await havoc.add(() => strike(number, chance, victim));
    const { outcome, detail } = await runWork(server, await make(number), `soak-${number}`);
    outcomes[outcome] += 1;
    if (outcome === "wrong" || outcome === "lost") console.error(`Job ${number} was ${outcome}: ${detail}`);
    memory.push(megabytesOf(server.pid));
  }),
);
const seconds = (Date.now() - started) / 1000;
const { total_conversions: counted } = await server.json<StatsReply>("GET", "/api/stats");

// A stored file with a row will expire. Anything else that remains is a leftover.
await server.stop("SIGTERM");
const afterStop = [...(await readdir(join(data, "work"))), ...sandboxesIn(data)];
const { openDatabase } = await import("../../apps/server/src/database/open-database.ts");
const { readSettings } = await import("../../apps/server/src/settings.ts");
const database = await openDatabase(readSettings(server.settings));
const recorded = new Set((await database.selectFrom("files").select("id").execute()).map(({ id }) => id));
await database.destroy();
const leftovers = afterStop.length + (await readdir(join(data, "files"))).filter((id) => !recorded.has(id)).length;

const [third = 0, last = 0] = [2, 3].map((quarter) =>
  Math.max(...memory.slice((total * quarter) / 4, (total * (quarter + 1)) / 4)),
);
printTable(`${total} jobs from ${CLIENTS} clients`, [
  { seconds, ...outcomes, counted, "engines killed": kills.engines, "servers killed": kills.server, leftovers },
]);
printTable("The server's peak memory (MB)", [{ "Third quarter": third, "Last quarter": last }]);
const isSound = outcomes.wrong + outcomes.lost + leftovers === 0 && counted === outcomes.right && last <= third * FLAT;
process.exitCode = isSound ? 0 : 1;
await removeScratch?.();
