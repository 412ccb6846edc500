import { z } from "zod";
import { jobStatusSchema, timeSchema, toolNameSchema } from "./common.ts";
import { errorReplySchema, jobOutputSchema } from "./jobs.ts";

export const dayOfUseSchema = z.object({
  day: z.string().meta({ format: "date", description: "As `2026-01-31`, in UTC." }),
  jobs: z.int(),
  credits: z.int(),
});

export const usageReplySchema = z
  .object({
    allowance: z.int().nullable().describe("Credits a day. Null where there is no limit, and then `left` is null too."),
    used: z.int(),
    left: z.int().nullable(),
    resets_at: timeSchema,
    days: z.array(dayOfUseSchema).describe("The last thirty days, the oldest first and today last."),
  })
  .meta({ id: "Usage" });

export const activityEntrySchema = z
  .object({
    id: z.string(),
    tool: toolNameSchema,
    status: jobStatusSchema,
    subject: z.string().optional(),
    on_device: z.boolean().optional().describe("It ran in the user's browser, so the server never had its files."),
    title: z.string().nullable().describe("The first input's name. Null for tools that take a URL, and on the device."),
    target: z.string().nullable().describe("The format that was asked for, where the tool has a choice."),
    input_bytes: z.int(),
    output_bytes: z.int(),
    credits: z.int(),
    created_at: timeSchema,
    output_count: z.int().describe("How many results can still be downloaded."),
    first_output: jobOutputSchema.nullable(),
    failure: errorReplySchema.nullable(),
  })
  .meta({ id: "ActivityEntry" });

export const activityReplySchema = z
  .object({
    entries: z.array(activityEntrySchema),
    next: z.string().nullable().describe("The `after` of the next page. Null on the last."),
  })
  .meta({ id: "Activity" });

export const keyInfoSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    prefix: z.string().describe("The key's first characters, to recognise it."),
    created_at: timeSchema,
    last_used_at: timeSchema.nullable().describe("To the minute."),
  })
  .meta({ id: "Key" });

export const keysReplySchema = z.object({ keys: z.array(keyInfoSchema) }).meta({ id: "Keys" });

export const newKeyReplySchema = keyInfoSchema
  .extend({ key: z.string().describe("Shown only this once. The server keeps only its hash.") })
  .meta({ id: "NewKey" });

export const tokenReplySchema = z.object({ token: z.string(), expires_at: timeSchema }).meta({ id: "Token" });
