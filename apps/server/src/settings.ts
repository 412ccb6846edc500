import { availableParallelism, totalmem } from "node:os";
import { resolve } from "node:path";
import { TOOL_NAMES } from "@filewright/protocol/catalogue";
import envPaths from "env-paths";
import ms, { type StringValue } from "ms";
import { z } from "zod";

const GIB = 2 ** 30;
const DAY = 86_400_000;
/** A container's limit, where there is one. */
const MEMORY = Math.min(totalmem(), process.constrainedMemory() || Infinity);
const userFolders = envPaths("filewright", { suffix: "" });

const count = z.coerce.number("expected a whole number").int("expected a whole number").positive();
const folder = z.string().transform((path) => resolve(path));
const webAddress = z.url({ protocol: /^https?$/, error: "expected an http or https address" });
const onOrOff = z.stringbool({ error: "expected on or off" });
const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const duration = z
  .string()
  .transform((text) => ms((/^\d+$/.test(text) ? `${text}s` : text) as StringValue))
  .pipe(z.number("expected a duration such as 90s, 30m or 2h").min(1000, "expected one second or more"));
/** Shortens a value that is meant as "never", because a timer of 25 days or more goes off at once. */
const delay = (maxDays: number): z.ZodType<number, string> =>
  duration.transform((value) => Math.min(value, maxDays * DAY));
const addressOrRange = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
const allowedHost = z
  .string()
  .refine(
    (entry) => /^([\w.-]+|\[[\da-f:.]+\])$/i.test(entry) || addressOrRange.safeParse(entry).success,
    "expected names, addresses or ranges, without a scheme, a port or a wildcard",
  );
const proxy = z.union(
  [addressOrRange, z.enum(["loopback", "linklocal", "uniquelocal"])],
  "expected addresses, ranges, loopback or uniquelocal",
);

const schema = z.object({
  PORT: z.coerce.number("expected a port number").int().min(0).max(65_535).default(5000),
  HOST: z.string().default("127.0.0.1"),
  FILEWRIGHT_DATA_DIR: folder.default(userFolders.data),
  FILEWRIGHT_ENGINES_DIR: folder.default(userFolders.cache),
  FILEWRIGHT_PUBLIC_URL: webAddress.transform((url) => url.replace(/\/+$/, "")).optional(),
  FILEWRIGHT_SECRET: z.string().min(32, "expected at least 32 characters").optional(),
  FILEWRIGHT_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  FILEWRIGHT_SANDBOX: onOrOff.default(true),
  /** In milliseconds. */
  FILEWRIGHT_RETENTION: duration.default(3_600_000),
  FILEWRIGHT_TOOLS: list.pipe(z.array(z.enum(TOOL_NAMES))).default(TOOL_NAMES),
  FILEWRIGHT_CORS_ORIGINS: list
    .pipe(z.array(z.union([z.literal("*"), webAddress.transform((url) => new URL(url).origin)], "expected origins")))
    .default(["*"]),
  FILEWRIGHT_ALLOWED_HOSTS: list.pipe(z.array(allowedHost)).default([]),
  FILEWRIGHT_TRUST_PROXY: list.pipe(z.array(proxy)).default([]),
  /** Requests a minute for each caller. */
  FILEWRIGHT_RATE_LIMIT: z.union([z.literal("off"), count], "expected off, or requests a minute").default(3000),
  /** Jobs at once in each of the two lanes. */
  FILEWRIGHT_CONCURRENCY: count.default(availableParallelism()),
  FILEWRIGHT_MAX_QUEUED: count.default(10_000),
  FILEWRIGHT_MAX_UPLOAD_BYTES: count.default(20 * GIB),
  /** What one caller may store. By default half of the disk that the others leave, or 100 GiB of a bucket. */
  FILEWRIGHT_MAX_CALLER_BYTES: count.optional(),
  FILEWRIGHT_MAX_MEGAPIXELS: count.default(500),
  FILEWRIGHT_MAX_ARCHIVE_ENTRIES: count.default(100_000),
  FILEWRIGHT_MAX_UNPACKED_BYTES: count.default(20 * GIB),
  FILEWRIGHT_MAX_ENGINE_BYTES: count.default(6 * GIB),
  /** For all engines together. The rest is left to the server and the system. */
  FILEWRIGHT_MAX_MEMORY_BYTES: count.default(Math.floor(MEMORY * 0.75)),
  /** In milliseconds, for the smallest input. It grows with size, pages and duration. */
  FILEWRIGHT_TIME_LIMIT: duration.default(180_000),
  /** In milliseconds, whatever the input. */
  FILEWRIGHT_MAX_JOB_TIME: duration.default(6 * 3_600_000),
  /** In milliseconds, to inspect the smallest file or draw a page. It grows with size. Opening a preview gets six times this. */
  FILEWRIGHT_MAX_INSPECTION_TIME: delay(1).default(30_000),
  /** In milliseconds: how long a client may neither send nor read. */
  FILEWRIGHT_IDLE_TIMEOUT: delay(24).default(60_000),
  /** In milliseconds: how long a warm engine waits for more work. */
  FILEWRIGHT_ENGINE_IDLE: delay(24).default(300_000),
  /** The speech model: its name on Hugging Face, or the absolute path of a folder that contains it. */
  FILEWRIGHT_WHISPER_MODEL: z
    .string()
    .regex(/^(\/.+|\w[\w.-]*\/\w[\w.-]*)$/, "expected a name such as openai/whisper-small, or an absolute path")
    .default("openai/whisper-small"),
  FILEWRIGHT_ACCESS: z.enum(["public", "accounts", "keys"], "expected public, accounts or keys").default("public"),
  FILEWRIGHT_SIGNUP: z
    .stringbool({
      truthy: ["on", "open", "true", "1"],
      falsy: ["off", "closed", "false", "0"],
      error: "expected on or off",
    })
    .optional(),
  FILEWRIGHT_DAILY_CREDITS: z.union([z.literal("off"), count], "expected off, or credits a day").default(1000),
  FILEWRIGHT_GOOGLE_CLIENT_ID: z.string().optional(),
  FILEWRIGHT_GOOGLE_CLIENT_SECRET: z.string().optional(),
  FILEWRIGHT_GITHUB_CLIENT_ID: z.string().optional(),
  FILEWRIGHT_GITHUB_CLIENT_SECRET: z.string().optional(),
  /** For GitHub Enterprise Server. */
  FILEWRIGHT_GITHUB_URL: webAddress.optional(),
  SUPABASE_URL: webAddress.transform((url) => url.replace(/\/+$/, "")).optional(),
  SUPABASE_ANON_KEY: z.string().optional(),
  SUPABASE_SERVICE_ROLE_KEY: z.string().optional(),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: "expected an smtp or smtps address" }).optional(),
  SMTP_FROM: z.string().optional(),
  DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: "expected a postgres address" }).optional(),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "expected a redis or rediss address" }).optional(),
  S3_BUCKET: z.string().optional(),
  S3_ENDPOINT: webAddress.optional(),
  S3_REGION: z.string().default("us-east-1"),
  S3_ACCESS_KEY_ID: z.string().optional(),
  S3_SECRET_ACCESS_KEY: z.string().optional(),
  FILEWRIGHT_OPERATOR_NAME: z.string().optional(),
  FILEWRIGHT_OPERATOR_ADDRESS: z.string().optional(),
  FILEWRIGHT_OPERATOR_EMAIL: z.email().optional(),
  FILEWRIGHT_GDRIVE_CLIENT_ID: z.string().optional(),
  FILEWRIGHT_GDRIVE_API_KEY: z.string().optional(),
  FILEWRIGHT_GDRIVE_APP_ID: z.string().optional(),
  FILEWRIGHT_DROPBOX_APP_KEY: z.string().optional(),
  FILEWRIGHT_ONEDRIVE_CLIENT_ID: z.string().optional(),
});

export const SETTING_NAMES: string[] = Object.keys(schema.shape);

/** These belong to the command's tools and to the compose files, or are set by Kubernetes for a service of our name. */
const OTHER_VARIABLES = /^FILEWRIGHT_(API_KEY|SERVER|URL|\w*PASSWORD|APPARMOR|(\w+_)?(SERVICE|PORT)_\w+)$/;

/** A misspelt `FILEWRIGHT_ACCESS` would leave a server public without a word. */
export function unknownSettings(environment: NodeJS.ProcessEnv = process.env): string[] {
  return Object.keys(environment).filter(
    (name) => name.startsWith("FILEWRIGHT_") && !SETTING_NAMES.includes(name) && !OTHER_VARIABLES.test(name),
  );
}

/** Keyed by the names that operators set, so that one search finds a setting and all its uses. */
export type Settings = z.infer<typeof schema> & { FILEWRIGHT_SIGNUP: boolean };

/** Something that the operator must change before a command can run. It is printed without a stack. */
export class StartError extends Error {
  override name = "StartError";
}

/** Settings that must be set together. */
const TOGETHER: (keyof Settings)[][] = [
  ["SUPABASE_URL", "SUPABASE_ANON_KEY", "SUPABASE_SERVICE_ROLE_KEY"],
  ["S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY"],
  ["FILEWRIGHT_GOOGLE_CLIENT_ID", "FILEWRIGHT_GOOGLE_CLIENT_SECRET"],
  ["FILEWRIGHT_GITHUB_CLIENT_ID", "FILEWRIGHT_GITHUB_CLIENT_SECRET"],
];

const SHARED_IN_A_CLUSTER: (keyof Settings)[] = ["DATABASE_URL", "S3_BUCKET", "FILEWRIGHT_SECRET"];

function checkTogether(settings: Settings): Settings {
  for (const names of TOGETHER) {
    const given = names.find((name) => settings[name]);
    const missing = names.filter((name) => !settings[name]);
    if (given && missing.length > 0) throw new StartError(`${given} also needs ${missing.join(" and ")}.`);
  }
  const unshared = SHARED_IN_A_CLUSTER.filter((name) => !settings[name]);
  if (settings.REDIS_URL && unshared.length > 0)
    throw new StartError(`REDIS_URL also needs ${unshared.join(" and ")}.`);
  return settings;
}

export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const given = Object.entries(environment).filter(([, value]) => value?.trim());
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) {
    // With open sign-up, anybody could get access to a server that asks for an account or a key.
    const { FILEWRIGHT_ACCESS, FILEWRIGHT_SIGNUP = FILEWRIGHT_ACCESS === "public" } = parsed.data;
    return checkTogether({ ...parsed.data, FILEWRIGHT_SIGNUP });
  }
  const problems = parsed.error.issues.map((issue) => `${String(issue.path[0])} is not valid: ${issue.message}.`);
  throw new StartError(problems.join("\n"));
}
