import { z } from "zod";
import { CONTACT_LIMITS, MAX_KEY_NAME_LENGTH } from "../accounts.ts";
import { FORMATS } from "../formats/index.ts";
import { TOOL_NAMES } from "../tools/index.ts";
import { jobRequestSchema } from "./requests.ts";

const DAY_SECONDS = 86_400;

/** Postgres cannot store a NUL in text. */
const text = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, "must not be empty")
    .max(max, `must have at most ${max} characters`)
    .refine((value) => !value.includes("\0"), "must be plain text");

export const emailSchema = text(CONTACT_LIMITS.email).regex(/^[^\s@]+@[^\s@]+$/, "must be an e-mail address");

/** Not trimmed, so that two different ids never become one. */
const subjectSchema = z
  .string()
  .min(1, "must not be empty")
  .max(255, "must have at most 255 characters")
  .refine((value) => !/[\p{Cc}\p{Cs}]/u.test(value), "must be plain text");

export const usageQuerySchema = z.object({
  subject: subjectSchema.optional().describe("Only the jobs of the tokens that have this subject."),
});

export const activityQuerySchema = usageQuerySchema.extend({
  after: z
    .string()
    .regex(/^\d{1,15}-\w{1,64}$/, "must be the “next” of an earlier page")
    .optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

const byteCount = z
  .int()
  .min(0)
  .max(2 ** 40);

// Strict, so that no file's name can be sent by mistake.
export const deviceJobRequestSchema = z.strictObject({
  tool: z.enum(TOOL_NAMES),
  target: z.enum(FORMATS.map(({ id }) => id)).optional(),
  input_bytes: byteCount,
  output_bytes: byteCount,
});

export const keyRequestSchema = z.object({ name: text(MAX_KEY_NAME_LENGTH) });

const { shape: job } = jobRequestSchema;

// Strict, because a misspelt limit would give a token without it.
export const tokenRequestSchema = z.strictObject({
  tools: z.array(z.enum(TOOL_NAMES)).min(1, "must name a tool").max(100),
  max_bytes: z
    .int()
    .positive()
    .optional()
    .describe("The largest file that may be uploaded. Default: the server's limit."),
  expires_in: z.int().positive().max(DAY_SECONDS).optional().describe("In seconds. Default: 900. At most a day."),
  subject: subjectSchema
    .optional()
    .describe("Your id for the user. Other subjects cannot reach their jobs or uploads."),
  max_jobs: z.int32().positive().optional().describe("How many jobs this token may start. Failed ones do not count."),
  options: job.options.describe("Fixed values. Each job gets them, and may not contradict them."),
  metadata: job.metadata.describe("The metadata of each job. The page cannot change it or add to it."),
  deliver_to: job.deliver_to.describe("Where each job's results go. The page cannot read or change the URLs."),
  deliver_origins: z
    .array(z.url({ protocol: /^https?$/ }).max(255))
    .max(16)
    .optional()
    .describe("The origins that a job's own `deliver_to` may name. Default: none, unless the server is public."),
  webhook_url: job.webhook_url.describe("Gets a POST when a job ends. The page cannot read or change it."),
  webhook_secret: job.webhook_secret.describe("Signs the webhooks. Required with `webhook_url`."),
});

export const contactRequestSchema = z.object({
  name: text(CONTACT_LIMITS.name),
  email: emailSchema,
  message: text(CONTACT_LIMITS.message),
});
