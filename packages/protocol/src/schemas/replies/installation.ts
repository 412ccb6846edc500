import { z } from "zod";
import { FORMAT_GROUPS } from "../../formats/format.ts";
import { namesByTargetSchema, toolKeySchema, toolNameSchema } from "./common.ts";
import { optionDescriptorSchema } from "./option-descriptor.ts";

const texts = z.array(z.string());
const optionalText = z.string().optional();

export const engineHealthSchema = z.object({
  available: z.boolean(),
  missing: texts.describe("The programs and packages that are not installed."),
});

export const healthReplySchema = z
  .object({
    status: z
      .enum(["ok", "degraded"])
      .describe("`degraded` when an engine is missing, or when the server is not ready."),
    ready: z.boolean().describe("Whether the database, the queue, the storage, the disk and the sandbox all work."),
    unreachable: texts,
    sandbox: z.boolean(),
    engines: z.record(z.string(), engineHealthSchema),
  })
  .meta({ id: "Health" });

export const cloudConfigSchema = z
  .object({
    gdrive: z.object({ client_id: z.string(), api_key: optionalText, app_id: optionalText }).optional(),
    dropbox: z.object({ app_key: z.string() }).optional(),
    onedrive: z.object({ client_id: z.string() }).optional(),
  })
  .describe("Public identifiers of the drives that the operator has registered.");

export const limitsSchema = z.object({
  max_upload_bytes: z.int(),
  max_megapixels: z.int(),
  max_archive_entries: z.int(),
  max_unpacked_bytes: z.int(),
  retention_seconds: z.int(),
  daily_credits: z.int().nullable().describe("Null where credits are not limited."),
});

export const configReplySchema = z
  .object({
    supabase: z
      .object({ url: z.string(), anon_key: z.string() })
      .nullable()
      .describe("Null for a server that has no account service."),
    providers: texts,
    cloud: cloudConfigSchema,
    tools: z.array(toolNameSchema),
    limits: limitsSchema,
    access: z.enum(["public", "accounts", "keys"]),
    signup: z.boolean(),
    mail: z.boolean().optional().describe("False where links go to the server's log, since it has no mail server."),
    operator: z.object({ name: optionalText, address: optionalText, email: optionalText }),
  })
  .meta({ id: "Config" });

export const formatInfoSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    group: z.enum(FORMAT_GROUPS),
    extensions: texts.describe("Without the dot. Results get the first."),
    mime: z.string(),
    targets: texts,
    unproved: z
      .boolean()
      .optional()
      .describe("Accepted, but no test converts a real file of it. Left out of the format count."),
  })
  .meta({ id: "Format" });

export const formatsReplySchema = z
  .object({
    formats: z.array(formatInfoSchema),
    options: z.object({
      tools: z.record(toolKeySchema, z.array(optionDescriptorSchema)),
      targets: namesByTargetSchema.describe("For each target, the `convert` options that some route to it supports."),
    }),
    losses: z.record(z.string(), z.string()).describe("A few English words for each warning code."),
    refused: texts.optional().describe("With `accept`: the extensions of the formats that are left out."),
    notes: texts.optional().describe("The codes that name what every file of a pair loses."),
  })
  .meta({ id: "Formats" });

export const targetsReplySchema = z
  .object({
    targets: z.array(
      z.object({
        id: z.string(),
        options: texts.describe("The `convert` options that apply."),
        losses: texts.describe("The warning codes that the route gives for any such file."),
        steps: texts.describe("The formats on the way, the target last. A file loses what one of them cannot hold."),
      }),
    ),
  })
  .meta({ id: "Targets" });

export const statsReplySchema = z.object({ total_conversions: z.int(), total_tb: z.number() }).meta({ id: "Stats" });
