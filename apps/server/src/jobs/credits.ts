import type { UsageReply } from "@filewright/protocol";
import { ServiceError } from "../errors.ts";
import { subjectKey } from "../platform/caller.ts";
import type { Database } from "../platform/database/tables.ts";
import type { Settings } from "../settings.ts";
import { addUsage, dayOf } from "./usage.ts";

const DAY_MS = 86_400_000;
const CHART_DAYS = 30;

/** Credits a day for each caller, or null for no limit. */
export function allowanceOf(settings: Settings): number | null {
  const { FILEWRIGHT_RATE_LIMIT: rate, FILEWRIGHT_DAILY_CREDITS: credits } = settings;
  return rate === "off" || credits === "off" ? null : credits;
}

function outOfCredits(allowance: number, reason: "used" | "reserved"): ServiceError {
  const message =
    reason === "used"
      ? `Today's ${allowance.toLocaleString("en")} credits are used up. They renew at midnight UTC.`
      : "Today's remaining credits are held by jobs that are still running. Try again when they have finished.";
  return new ServiceError("out_of_credits", message, { reason, allowance });
}

/** Refuses a caller whose credits are spent. Checked again when a job starts, since earlier jobs may cost more. */
export async function checkCredits(database: Database, settings: Settings, caller: string): Promise<void> {
  const allowance = allowanceOf(settings);
  if (allowance === null) return;
  const today = database.selectFrom("usage").where("caller", "=", caller).where("day", "=", dayOf(Date.now()));
  const row = await today.select("credits").executeTakeFirst();
  if (row && row.credits >= allowance) throw outOfCredits(allowance, "used");
}

/** Runs in the transaction that creates a job. Each unfinished job reserves one credit, which is its lowest cost. */
export async function reserveCredit(transaction: Database, settings: Settings, caller: string): Promise<void> {
  const allowance = allowanceOf(settings);
  if (allowance === null) return;
  // Adding zero locks the caller's row, so that their parallel requests are counted one after another.
  const used = await addUsage(transaction, caller, { jobs: 0, credits: 0 });
  const { reserved } = await transaction
    .selectFrom("jobs")
    .select(({ fn }) => fn.countAll().as("reserved"))
    .where("finished_at", "is", null)
    .where("caller", "=", caller)
    .executeTakeFirstOrThrow();
  if (used + Number(reserved) >= allowance) throw outOfCredits(allowance, used >= allowance ? "used" : "reserved");
}

/** With a subject, `used` and `days` are its own. The allowance, and what is left of it, are always the account's. */
export async function readUsage(
  database: Database,
  settings: Settings,
  caller: string,
  subject?: string,
): Promise<UsageReply> {
  if (subject) {
    const { used, days } = await readUsage(database, settings, subjectKey(caller, subject));
    return { ...(await readUsage(database, settings, caller)), used, days };
  }
  const now = Date.now();
  const dayAt = (index: number): string => dayOf(now - (CHART_DAYS - 1 - index) * DAY_MS);
  const rows = await database
    .selectFrom("usage")
    .select(["day", "jobs", "credits"])
    .where("caller", "=", caller)
    .where("day", ">=", dayAt(0))
    .execute();
  const days = Array.from({ length: CHART_DAYS }, (_, index) => dayAt(index)).map(
    (day) => rows.find((row) => row.day === day) ?? { day, jobs: 0, credits: 0 },
  );
  const used = days.at(-1)?.credits ?? 0;
  const allowance = allowanceOf(settings);
  const left = allowance === null ? null : Math.max(0, allowance - used);
  return { allowance, used, left, resets_at: new Date(dayOf(now + DAY_MS)).toISOString(), days };
}

/** An IP address is kept only for the day that its allowance covers. */
export async function forgetAddresses(database: Database): Promise<void> {
  await database.deleteFrom("usage").where("day", "<", dayOf(Date.now())).where("caller", "like", "ip:%").execute();
}
