import { z } from "zod";
import { TOOL_NAMES } from "../options/tools.ts";
import type { BundleRequest, ConvertRequest, ImportRequest, JobRequest } from "../wire.ts";

const MAX_FILES = 100_000;

export const idSchema = z.string().regex(/^[\w-]{1,64}$/, "must be an id that this server gave out");

const options = z.record(z.string(), z.unknown());

export const convertRequestSchema = z.object({
  filename: idSchema,
  target_format: z.string().min(1).max(40),
  options: options.optional(),
}) satisfies z.ZodType<ConvertRequest>;

export const jobRequestSchema = z.object({
  tool: z.enum(TOOL_NAMES),
  inputs: z.array(idSchema).max(MAX_FILES).optional(),
  options: options.optional(),
  keep_inputs: z.boolean().optional(),
  webhook_url: z.string().max(2048).optional(),
}) satisfies z.ZodType<JobRequest>;

export const idempotencyHeadersSchema = z.looseObject({
  "idempotency-key": z
    .string()
    .max(255)
    .optional()
    .describe("Any text that is new for each job, such as a UUID. A retry with it gives the same job."),
});

export const bundleRequestSchema = z.object({
  files: z.array(idSchema).min(1).max(MAX_FILES),
  name: z.string().max(255).optional(),
}) satisfies z.ZodType<BundleRequest>;

export const importRequestSchema = z.object({ url: z.string().max(4096) }) satisfies z.ZodType<ImportRequest>;
