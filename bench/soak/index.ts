// Mixed jobs from many clients, while engines and the server are killed at seeded moments. The same jobs then run
// again beside a hostile client, unless `--quiet-only` is given.
import { parseArgs } from "node:util";
import makeScratchRoot from "../../apps/server/test/scratch-root.ts";

const removeScratch = await makeScratchRoot();
const { runPass } = await import("./pass.ts");

/** How much the hostile client may slow the others. */
const SLOWDOWN = 3;

const { values } = parseArgs({
  options: {
    jobs: { type: "string", default: "2000" },
    seed: { type: "string", default: "1" },
    clients: { type: "string", default: "50" },
    callers: { type: "string", default: "5" },
    "quiet-only": { type: "boolean" },
  },
});
const { jobs, seed, clients, callers } = values;
const plan = { jobs: Number(jobs), seed: Number(seed), clients: Number(clients), callers: Number(callers) };

const quiet = await runPass(plan, false);
if (!quiet.isSound) process.exitCode = 1;
if (!values["quiet-only"]) {
  const attacked = await runPass(plan, true);
  const slowdown = attacked.p95 / quiet.p95;
  console.log(
    `\nBeside the hostile client, p95 was ${slowdown.toFixed(2)} times its quiet value. The limit is ${SLOWDOWN}.`,
  );
  if (!attacked.isSound || slowdown > SLOWDOWN) process.exitCode = 1;
}
await removeScratch?.();
