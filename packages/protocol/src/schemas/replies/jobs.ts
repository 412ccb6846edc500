import { z } from "zod";
import {
  errorCodeSchema,
  jobStatusSchema,
  namesByTargetSchema,
  paramsSchema,
  timeSchema,
  toolKeySchema,
  toolNameSchema,
} from "./common.ts";

export const warningSchema = z
  .object({
    code: z.string(),
    message: z.string(),
    level: z
      .literal("note")
      .optional()
      .describe("Set where every file of this pair of formats has this loss. Show it quietly."),
    params: paramsSchema.optional(),
  })
  .meta({ id: "Warning", description: "Something that the result could not keep." });

export const errorReplySchema = z
  .object({
    error: z.string().describe("A sentence that names the cause and what to do."),
    code: errorCodeSchema,
    params: paramsSchema.optional(),
  })
  .meta({ id: "Error" });

export const fileDetailsSchema = z
  .object({
    pages: z.int(),
    width: z.number(),
    height: z.number(),
    duration: z.number().describe("In seconds."),
    locked: z.boolean().describe("It needs a password to open."),
    signed: z.boolean().describe("It has a digital signature, which no changed copy keeps."),
  })
  .partial();

export const uploadReplySchema = z
  .object({
    filename: z.string().describe("The upload's id, not the file's name."),
    name: z.string(),
    detected_type: z.string().describe("A MIME type, found from the content."),
    format: z.string().nullable(),
    size: z.int(),
    targets: z.array(z.string()),
    losses: namesByTargetSchema.describe("The warning codes to expect, for each target that has any."),
    options: namesByTargetSchema.describe("The options that count for this file, for each target that has any."),
    details: fileDetailsSchema,
    preview: z.boolean().describe("Whether `/api/upload/{filename}/preview` has a picture."),
    problem: errorReplySchema
      .optional()
      .describe("Why it cannot be converted: it is empty, damaged, unknown or over a limit."),
    tools: z.array(toolNameSchema).describe("The tools of this server that take the file."),
    refusals: z
      .record(toolKeySchema, errorReplySchema)
      .describe("For each other tool that takes files, the error that a job would get."),
    target_refusals: z
      .record(z.string(), errorReplySchema)
      .describe(
        "For each target that its format can reach but this file cannot, the error that a conversion would get.",
      ),
  })
  .meta({ id: "Upload" });

export const convertReplySchema = z
  .object({ converted_file: z.string().describe("The id to download."), warnings: z.array(warningSchema) })
  .meta({ id: "Conversion" });

export const jobOutputSchema = z
  .object({
    file: z.string().describe("The id to download, or to give to another job as an input."),
    name: z.string().describe("For an extracted file, its path inside the archive."),
    size: z.int(),
    variant: z.string().optional().describe("Its name in the option `variants`."),
    modified: z.string().optional().describe("When an extracted file was last changed, as an ISO 8601 time."),
    mode: z.string().optional().describe("The Unix permissions of an extracted file, such as `755`."),
  })
  .meta({ id: "Output" });

export const jobTimingsSchema = z
  .object({ queue: z.number(), engine: z.number(), verify: z.number() })
  .meta({ id: "Timings", description: "In milliseconds." });

export const jobReplySchema = z
  .object({
    id: z.string(),
    tool: toolNameSchema,
    status: jobStatusSchema,
    progress: z.number().min(0).max(1).nullable().describe("Null where the engine cannot tell."),
    stage: z.string().optional().describe("What a running job is doing besides its main work."),
    subject: z.string().optional().describe("That of the token that started it. Only the account can give one."),
    metadata: z.record(z.string(), z.unknown()).optional(),
    outputs: z.array(jobOutputSchema),
    warnings: z.array(warningSchema),
    timings: jobTimingsSchema.optional(),
    ...errorReplySchema.partial().shape,
  })
  .meta({ id: "Job" });

export const newJobReplySchema = jobReplySchema
  .extend({
    webhook_secret: z
      .string()
      .optional()
      .describe("For a webhook that came without a secret of its own. No later reply has it."),
  })
  .meta({ id: "NewJob" });

export const webhookEventSchema = z
  .object({
    type: z.enum(["job.succeeded", "job.failed", "job.cancelled"]),
    timestamp: timeSchema.describe("When the job ended."),
    data: jobReplySchema,
  })
  .meta({ id: "WebhookEvent" });
