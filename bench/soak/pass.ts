import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { StatsReply } from "@filewright/protocol";
import fc from "fast-check";
import PQueue from "p-queue";
import { addressKey } from "../../apps/server/src/platform/caller.ts";
import { openDatabase } from "../../apps/server/src/platform/database/open-database.ts";
import { readSettings } from "../../apps/server/src/settings.ts";
import { freePort } from "../../apps/server/test/postgres.ts";
import { enginesOf, killIfAlive, sandboxesIn } from "../../apps/server/test/processes.ts";
import { ServerProcess } from "../../apps/server/test/server-process.ts";
import { median, megabytesOf, printTable, timed } from "../measure.ts";
import { type Outcome, runWork } from "./client.ts";
import { FILE_WORK } from "./file-work.ts";
import { HOSTILE_ADDRESS, HostileClient } from "./hostile.ts";
import { PDF_WORK } from "./pdf-work.ts";

const KINDS = [...FILE_WORK, ...PDF_WORK];
/** About this many in a run of any length. After a server's kill, every engine of every caller has to start again. */
const [ENGINE_KILLS, SERVER_KILLS] = [100, 4];
/** How much the last quarter's memory may exceed the third's. */
const FLAT = 1.15;

/**
 * The default limits, but for two. The quota keeps the hostile client from writing half of this machine's disk, and
 * a long run has more jobs than a day's credits allow.
 */
const SETTINGS = {
  FILEWRIGHT_RATE_LIMIT: "",
  FILEWRIGHT_DAILY_CREDITS: "1000000",
  FILEWRIGHT_TRUST_PROXY: "loopback",
  FILEWRIGHT_MAX_CALLER_BYTES: String(256 * 2 ** 20),
};

export interface Plan {
  jobs: number;
  seed: number;
  clients: number;
  /** How many addresses the clients come from. */
  callers: number;
}

/** A stored file with a row will expire. Anything else that remains is a leftover. */
async function audit({ settings }: ServerProcess): Promise<{ leftovers: number; hostileJobs: number }> {
  const data = settings.FILEWRIGHT_DATA_DIR;
  const afterStop = [...(await readdir(join(data, "work"))), ...sandboxesIn(data)];
  const database = await openDatabase(readSettings(settings));
  const recorded = new Set((await database.selectFrom("files").select("id").execute()).map(({ id }) => id));
  const usage = database.selectFrom("usage").select("jobs").where("caller", "=", addressKey(HOSTILE_ADDRESS));
  const hostileJobs = (await usage.execute()).reduce((sum, { jobs }) => sum + jobs, 0);
  await database.destroy();
  const unrecorded = (await readdir(join(data, "files"))).filter((id) => !recorded.has(id));
  return { leftovers: afterStop.length + unrecorded.length, hostileJobs };
}

/** Runs the plan's jobs on a new server. Returns the time within which 95% of them were done and checked. */
export async function runPass(plan: Plan, isAttacked: boolean): Promise<{ isSound: boolean; p95: number }> {
  const { jobs: total, seed, clients, callers } = plan;
  const anyKind = fc.oneof(...KINDS.map((kind) => ({ arbitrary: fc.constant(kind), weight: kind.weight })));
  const draws = fc.sample(fc.noBias(fc.tuple(anyKind, fc.nat(), fc.nat())), {
    seed,
    numRuns: total,
  });
  const server = await new ServerProcess({ ...SETTINGS, PORT: String(await freePort()) }).open();
  const outcomes: Record<Outcome, number> = { right: 0, refused: 0, "gave up": 0, wrong: 0, lost: 0 };
  const kills = { engines: 0, server: 0 };
  const memory: number[] = [];
  const waits: number[] = [];
  const havoc = new PQueue({ concurrency: 1 });

  async function killSomething(number: number, chance: number, victim: number): Promise<void> {
    // The second half runs in one process, so that its memory can be watched.
    if (number < total / 2 && chance % Math.ceil(total / 2 / SERVER_KILLS) === 0) {
      await server.stop();
      await server.open();
      kills.server += 1;
    } else if (chance % Math.ceil(total / ENGINE_KILLS) === 1) {
      const engines = enginesOf(server.pid, /./);
      const pid = engines[victim % engines.length];
      if (pid) killIfAlive(pid);
      if (pid) kills.engines += 1;
    }
  }

  const hostile = isAttacked ? new HostileClient(server) : undefined;
  await hostile?.start();
  const started = Date.now();
  await new PQueue({ concurrency: clients }).addAll(
    draws.map(([kind, chance, victim], number) => async (): Promise<void> => {
      await havoc.add(() => killSomething(number, chance, victim));
      const api = server.withHeaders({ "x-forwarded-for": `192.0.2.${number % callers}` });
      const work = await kind.make(number);
      const { ms, result } = await timed(() => runWork(api, work, `soak-${number}`));
      const { outcome, detail } = result;
      outcomes[outcome] += 1;
      if (outcome === "wrong" || outcome === "lost")
        console.error(`Job ${number} (${kind.name}) was ${outcome}: ${detail}`);
      waits.push(ms);
      memory.push(megabytesOf(server.pid));
    }),
  );
  const seconds = (Date.now() - started) / 1000;
  await hostile?.stop();
  const { total_conversions } = await server.json<StatsReply>("GET", "/api/stats");
  await server.stop("SIGTERM");
  const { leftovers, hostileJobs } = await audit(server);

  const counted = total_conversions - hostileJobs;
  const p95 = waits.toSorted((a, b) => a - b)[Math.ceil(total * 0.95) - 1] ?? Number.NaN;
  // The hostile client's bursts leave garbage that is collected at random times, so peaks do not show a leak.
  const [measure, summarise] = hostile
    ? ["median", median]
    : ["peak", (values: number[]): number => Math.max(...values)];
  const [third = 0, last = 0] = [2, 3].map((quarter) =>
    summarise(memory.slice((total * quarter) / 4, (total * (quarter + 1)) / 4)),
  );
  const faults = { "engines killed": kills.engines, "servers killed": kills.server, leftovers };
  printTable(`${total} jobs from ${clients} clients${hostile ? ", and a hostile one" : ""}`, [
    { seconds, "p95 (ms)": p95, ...outcomes, counted, ...faults },
  ]);
  printTable(
    "The jobs",
    KINDS.map((kind) => ({ Kind: kind.name, Jobs: draws.filter(([drawn]) => drawn === kind).length })),
  );
  printTable(`The server's ${measure} memory (MB)`, [
    { "Third quarter": third, "Last quarter": last, Highest: Math.max(...memory) },
  ]);
  if (hostile) {
    const inWords = (answers: Map<string, number>): string => [...answers].map((entry) => entry.join(": ")).join(", ");
    printTable(
      "What the hostile client met",
      [...hostile.answers].map(([Attack, answers]) => ({ Attack, Answers: inWords(answers) })),
    );
  }
  const isRight = outcomes.wrong + outcomes.lost + leftovers === 0 && counted === outcomes.right;
  return { isSound: isRight && last <= third * FLAT, p95 };
}
