import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { openCoordination, openStorage } from "../backends.ts";
import { openDatabase } from "../database/open-database.ts";
import { findOutdated, type Needs } from "../sandbox/needs.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { readSettings, type Settings } from "../settings.ts";
import { Installation, PARTS } from "../tools/installation.ts";

/** What was checked, and what is wrong with it, if anything. */
type Finding = [subject: string, fault?: string];

const SANDBOX_REMEDY =
  "bubblewrap does not work. Install it (apt-get install bubblewrap) and allow unprivileged user namespaces; " +
  "in a container, use the security_opt entries of the compose files";

function remedyFor({ apt = [], brew = [], pip = [], pipLatest = [] }: Needs): string {
  const [manager, packages] = process.platform === "darwin" ? ["Homebrew", brew] : ["apt", apt];
  const sources = Object.entries({ [manager]: packages, pip: [...pip, ...pipLatest] })
    .filter(([, names]) => names.length > 0)
    .map(([source, names]) => `${source}: ${names.join(" ")}`);
  return `Run “filewright setup” (${sources.join("; ")})`;
}

async function checkEngines(settings: Settings): Promise<Finding[]> {
  const folder = await mkdtemp(join(tmpdir(), "filewright-doctor-"));
  try {
    const sandbox = await Sandbox.open(settings, folder);
    const { health } = await Installation.survey(sandbox);
    const engines = await Promise.all(
      PARTS.map(async ({ id, needs }): Promise<Finding> => {
        const missing = health[id]?.missing ?? [];
        const canRun = !needs.programs?.some((program) => missing.includes(program));
        const faults = [
          ...(missing.length > 0 ? [`lacks ${missing.join(", ")}`] : []),
          ...(canRun ? await findOutdated(sandbox, needs) : []),
        ];
        return faults.length === 0 ? [id] : [id, `${faults.join("; ")}. ${remedyFor(needs)}`];
      }),
    );
    if (!settings.FILEWRIGHT_SANDBOX) return [["sandbox (turned off by FILEWRIGHT_SANDBOX)"], ...engines];
    return [sandbox.isolated ? ["sandbox"] : ["sandbox", SANDBOX_REMEDY], ...engines];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function checkStores(settings: Settings): Promise<Finding[]> {
  const probes = {
    database: openDatabase(settings).then((database) => database.destroy()),
    storage: openStorage(settings).then(({ storage }) => storage.check()),
    queue: openCoordination(settings, pino({ level: "silent" })).then(({ close }) => close()),
  };
  return Promise.all(
    Object.entries(probes).map(([name, probe]) =>
      probe.then(
        (): Finding => [name],
        (error: Error): Finding => [name, error.message],
      ),
    ),
  );
}

export async function doctor(): Promise<void> {
  const settings = readSettings();
  const findings = [...(await checkStores(settings)), ...(await checkEngines(settings))];
  for (const [subject, fault] of findings) console.log(fault ? `FAIL ${subject}: ${fault}` : `ok   ${subject}`);
  process.exitCode = findings.some(([, fault]) => fault) ? 1 : 0;
}
