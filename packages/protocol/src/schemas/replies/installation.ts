import { z } from "zod";
import { FORMAT_GROUPS } from "../../formats/format.ts";
import type { OptionDescriptor } from "../../options/descriptor.ts";
import type { ConfigReply, FormatsReply, HealthReply, StatsReply } from "../../wire.ts";
import { namesByTargetSchema, toolNameSchema } from "./jobs.ts";

const texts = z.array(z.string());
const optionalText = z.string().optional();

export const healthReplySchema = z
  .object({
    status: z.enum(["ok", "degraded"]),
    ready: z.boolean().describe("Whether the database, the queue, the storage, the disk and the sandbox all work."),
    unreachable: texts,
    sandbox: z.boolean(),
    engines: z.record(z.string(), z.object({ available: z.boolean(), missing: texts })),
  })
  .meta({ id: "Health" }) satisfies z.ZodType<HealthReply>;

export const configReplySchema = z
  .object({
    supabase: z.object({ url: z.string(), anon_key: z.string() }).nullable(),
    providers: texts,
    cloud: z.object({
      gdrive: z.object({ client_id: z.string(), api_key: optionalText, app_id: optionalText }).optional(),
      dropbox: z.object({ app_key: z.string() }).optional(),
      onedrive: z.object({ client_id: z.string() }).optional(),
    }),
    tools: z.array(toolNameSchema),
    limits: z.object({
      max_upload_bytes: z.int(),
      max_megapixels: z.int(),
      max_archive_entries: z.int(),
      max_unpacked_bytes: z.int(),
      retention_seconds: z.int(),
      daily_credits: z.int().nullable(),
    }),
    access: z.enum(["public", "accounts", "keys"]),
    signup: z.boolean(),
    mail: z.boolean().optional(),
    operator: z.object({ name: optionalText, address: optionalText, email: optionalText }),
  })
  .meta({ id: "Config" }) satisfies z.ZodType<ConfigReply>;

const described = z.object({
  name: z.string(),
  label: z.string(),
  help: optionalText,
  required: z.boolean().optional(),
  input: z.boolean().optional(),
});
const choices = z.array(z.object({ value: z.string(), label: z.string() }).meta({ id: "Choice" }));

const optionDescriptor = z
  .union([
    described.extend({
      type: z.enum(["integer", "number"]),
      min: z.number(),
      max: z.number(),
      unit: optionalText,
      default: z.number().optional(),
    }),
    described.extend({ type: z.literal("boolean"), default: z.boolean().optional() }),
    described.extend({ type: z.literal("choice"), choices, default: optionalText }),
    described.extend({ type: z.literal("choices"), choices, default: texts.optional() }),
    described.extend({
      type: z.enum(["text", "texts", "url", "color"]),
      pattern: optionalText,
      example: optionalText,
      secret: z.boolean().optional(),
      default: optionalText,
    }),
  ])
  .meta({ id: "OptionDescriptor" }) satisfies z.ZodType<OptionDescriptor>;

const format = z
  .object({
    id: z.string(),
    name: z.string(),
    group: z.enum(FORMAT_GROUPS),
    extensions: texts,
    mime: z.string(),
    targets: texts,
    unproved: z.boolean().optional().describe("Accepted, but no test converts a real file of it."),
  })
  .meta({ id: "Format" });

export const formatsReplySchema = z
  .object({
    formats: z.array(format),
    options: z.object({ tools: z.record(z.string(), z.array(optionDescriptor)), targets: namesByTargetSchema }),
    losses: z.record(z.string(), z.string()).describe("A few English words for each warning code."),
    notes: z.array(z.string()).optional().describe("The codes that name what every file of a pair loses."),
  })
  .meta({ id: "Formats" }) satisfies z.ZodType<FormatsReply>;

export const statsReplySchema = z
  .object({ total_conversions: z.int(), total_tb: z.number() })
  .meta({ id: "Stats" }) satisfies z.ZodType<StatsReply>;
