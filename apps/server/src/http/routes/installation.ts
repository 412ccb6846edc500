import compress from "@fastify/compress";
import type { ConfigReply, FormatsReply } from "@filewright/protocol";
import { FORMATS, formatOf } from "@filewright/protocol/catalogue";
import {
  configReplySchema,
  formatsReplySchema,
  statsReplySchema,
  targetsReplySchema,
} from "@filewright/protocol/schemas/replies";
import { z } from "zod";
import { allowanceOf } from "../../jobs/credits.ts";
import { readStats } from "../../jobs/usage.ts";
import type { Settings } from "../../settings.ts";
import { formatsReply, narrowFormats } from "../../tools/formats-reply.ts";
import type { Routes } from "../app-types.ts";
import { json, operation } from "../operation.ts";

const config = { access: "open" } as const;

const names = z.string().max(2000).optional();
const formatsQuery = z.object({
  to: names.describe("Lists only this target, with its options for `convert`."),
  accept: names.describe("Lists only these families and formats, separated by commas, and the target."),
});
const targetsQuery = z.object({
  format: z.enum(FORMATS.map(({ id }) => id)),
  animated: z.enum(["true", "false"]).optional().describe("Whether a picture has several frames."),
});

function cloudConfig(settings: Settings): ConfigReply["cloud"] {
  const { FILEWRIGHT_GDRIVE_CLIENT_ID: gdrive, FILEWRIGHT_GDRIVE_API_KEY: api_key } = settings;
  const { FILEWRIGHT_DROPBOX_APP_KEY: dropbox, FILEWRIGHT_ONEDRIVE_CLIENT_ID: onedrive } = settings;
  return {
    gdrive: gdrive ? { client_id: gdrive, api_key, app_id: settings.FILEWRIGHT_GDRIVE_APP_ID } : undefined,
    dropbox: dropbox ? { app_key: dropbox } : undefined,
    onedrive: onedrive ? { client_id: onedrive } : undefined,
  };
}

/** What this installation is and can do. */
export const installationRoutes: Routes = async (app, { service }) => {
  const { settings, installation, sandbox, database } = service;
  // Every page loads the list of formats, which compresses to a tenth of its size.
  await app.register(compress, { globalDecompression: false });

  const getConfig = operation("Server", "getConfig", "Get the tools, limits and sign-in settings", {
    response: { 200: json("The public settings.", configReplySchema) },
  });
  app.get("/config", { config, schema: getConfig }, async ({ protocol, host }) => ({
    ...(await service.accounts.describe(`${protocol}://${host}`)),
    cloud: cloudConfig(settings),
    tools: installation.tools.map(({ name }) => name),
    limits: {
      max_upload_bytes: settings.FILEWRIGHT_MAX_UPLOAD_BYTES,
      max_megapixels: settings.FILEWRIGHT_MAX_MEGAPIXELS,
      max_archive_entries: settings.FILEWRIGHT_MAX_ARCHIVE_ENTRIES,
      max_unpacked_bytes: settings.FILEWRIGHT_MAX_UNPACKED_BYTES,
      retention_seconds: Math.round(settings.FILEWRIGHT_RETENTION / 1000),
      daily_credits: allowanceOf(settings),
    },
    operator: {
      name: settings.FILEWRIGHT_OPERATOR_NAME,
      address: settings.FILEWRIGHT_OPERATOR_ADDRESS,
      email: settings.FILEWRIGHT_OPERATOR_EMAIL,
    },
  }));

  let formats: FormatsReply | undefined;
  const getFormats = operation("Server", "getFormats", "List the formats, their targets and the tools' options", {
    querystring: formatsQuery,
    response: { 200: json("What this installation can do.", formatsReplySchema) },
  });
  app.get("/formats", { config, schema: getFormats }, async ({ query }) => {
    formats ??= await formatsReply(installation, sandbox);
    return narrowFormats(formats, query);
  });

  const getTargets = operation("Server", "getTargets", "List the targets of a file without uploading it", {
    querystring: targetsQuery,
    response: { 200: json("What a plain file of this format can become.", targetsReplySchema) },
  });
  app.get("/targets", { config, schema: getTargets }, ({ query }) => ({
    targets: installation.converter.typicalTargets(formatOf(query.format), query.animated === "true"),
  }));

  const getStats = operation("Server", "getStats", "Count the conversions so far", {
    response: { 200: json("The totals.", statsReplySchema) },
  });
  app.get("/stats", { config, schema: getStats }, () => readStats(database));
};
