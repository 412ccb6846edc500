import { z } from "zod";
import { TOOL_NAMES } from "../tools/index.ts";
import { MAX_REDACTED_TEXTS, MAX_TERM_LENGTH } from "../tools/redact.ts";

const MAX_FILES = 100_000;

export const idSchema = z.string().regex(/^[\w-]{1,64}$/, "must be an id that this server gave out");

export const targetSchema = z.string().min(1).max(40).describe("A format's id or extension, such as pdf.");

/** Validated later, by the tool's own schema. */
const options = z.record(z.string(), z.unknown());

const MAX_METADATA_LENGTH = 4096;
/** A presigned URL with a session token is about 2,000 characters long. */
const deliveryUrl = z.string().min(1).max(8192);

function isSmallJson(value: unknown): boolean {
  try {
    return JSON.stringify(value).length <= MAX_METADATA_LENGTH;
  } catch {
    // It is nested too deeply.
    return false;
  }
}

export const convertRequestSchema = z.object({
  filename: idSchema,
  target_format: targetSchema,
  options: options.optional(),
});

export const jobRequestSchema = z.object({
  tool: z.enum(TOOL_NAMES),
  inputs: z.array(idSchema).max(MAX_FILES).optional().describe("Ids of uploads, or of other jobs' outputs."),
  options: options.optional(),
  keep_inputs: z.boolean().optional().describe("Keeps the uploads after success, for another job."),
  webhook_url: z.string().max(2048).optional().describe("Gets a POST when the job ends."),
  webhook_secret: z
    .string()
    .regex(/^whsec_[A-Za-z0-9+/]{32,86}={0,2}$/, "must be whsec_ and 24 to 64 random bytes in base64")
    .optional()
    .describe("Signs the webhook. Without one, the reply brings one for this job."),
  metadata: z
    .record(z.string(), z.unknown())
    .refine(isSmallJson, `must have at most ${MAX_METADATA_LENGTH} characters as JSON`)
    .optional()
    .describe("Your own data, up to 4,096 characters as JSON. It comes back in the job and its webhook."),
  deliver_to: z
    .union([deliveryUrl, z.record(z.string(), deliveryUrl)], "must be a URL, or an object with a URL for each variant")
    .optional()
    .describe("Where to PUT the result, or each variant's. The job succeeds only when they are stored."),
});

export const idempotencyHeadersSchema = z.looseObject({
  "idempotency-key": z
    .string()
    .max(255)
    .optional()
    .describe(
      "Any text that is new for each job, such as a UUID. A retry with it gives the same job, and another body 422.",
    ),
});

export const bundleRequestSchema = z.object({
  files: z.array(idSchema).min(1).max(MAX_FILES),
  name: z.string().max(255).optional(),
});

export const previewRequestSchema = z.object({
  file: idSchema.describe("The id of an upload or a result."),
  password: z.string().max(1024).optional().describe("Opens a protected file."),
});

export const searchRequestSchema = z.object({
  texts: z.array(z.string().min(1).max(MAX_TERM_LENGTH)).min(1).max(MAX_REDACTED_TEXTS),
  whole_words: z.boolean().optional().describe("Leaves out a text that is a part of a longer word."),
});

export const importRequestSchema = z.object({ url: z.string().max(4096) });

/** What a client saw when it fetched a file itself. */
export const importNameRequestSchema = z.object({
  url: z.url().max(16_384),
  final_url: z.url().max(16_384).describe("After redirects."),
  content_type: z.string().max(4096),
  content_disposition: z
    .string()
    .max(4096)
    .optional()
    .describe("Empty if the host sent none. Left out if CORS may have hidden it: then the server asks the host."),
});
