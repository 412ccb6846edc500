import { z } from "zod";
import type { ActivityReply, KeysReply, NewKeyReply, TokenReply, UsageReply } from "../../accounts.ts";
import { errorReplySchema, jobOutputSchema, jobStatusSchema, toolNameSchema } from "./jobs.ts";

const time = z.string().meta({ format: "date-time" });

export const usageReplySchema = z
  .object({
    allowance: z.int().nullable().describe("Credits a day. Null where there is no limit, and then `left` is null too."),
    used: z.int(),
    left: z.int().nullable(),
    resets_at: time,
    days: z.array(z.object({ day: z.string().meta({ format: "date" }), jobs: z.int(), credits: z.int() })),
  })
  .meta({ id: "Usage" }) satisfies z.ZodType<UsageReply>;

const entry = z
  .object({
    id: z.string(),
    tool: toolNameSchema,
    status: jobStatusSchema,
    title: z.string().nullable().describe("The first input's name."),
    target: z.string().nullable(),
    input_bytes: z.int(),
    output_bytes: z.int(),
    credits: z.int(),
    created_at: time,
    output_count: z.int().describe("How many results can still be downloaded."),
    first_output: jobOutputSchema.nullable(),
    failure: errorReplySchema.nullable(),
  })
  .meta({ id: "ActivityEntry" });

export const activityReplySchema = z
  .object({ entries: z.array(entry), next: z.string().nullable().describe("The `after` of the next page.") })
  .meta({ id: "Activity" }) satisfies z.ZodType<ActivityReply>;

const key = z
  .object({ id: z.string(), name: z.string(), prefix: z.string(), created_at: time, last_used_at: time.nullable() })
  .meta({ id: "Key" });

export const keysReplySchema = z.object({ keys: z.array(key) }).meta({ id: "Keys" }) satisfies z.ZodType<KeysReply>;

export const newKeyReplySchema = key
  .extend({ key: z.string() })
  .meta({ id: "NewKey" }) satisfies z.ZodType<NewKeyReply>;

export const tokenReplySchema = z
  .object({ token: z.string(), expires_at: time })
  .meta({ id: "Token" }) satisfies z.ZodType<TokenReply>;
