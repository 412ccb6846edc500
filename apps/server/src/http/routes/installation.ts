import compress from "@fastify/compress";
import type { ConfigReply, FormatsReply } from "@filewright/protocol";
import { allowanceOf } from "../../jobs/credits.ts";
import { readStats } from "../../jobs/usage.ts";
import type { Settings } from "../../settings.ts";
import { formatsReply } from "../../tools/formats-reply.ts";
import type { Routes } from "../app-types.ts";

const OPEN = { config: { access: "open" } } as const;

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
  // Every page loads the list of formats, which shrinks to a tenth.
  await app.register(compress, { globalDecompression: false });

  app.get(
    "/config",
    OPEN,
    async ({ protocol, host }): Promise<ConfigReply> => ({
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
    }),
  );

  let formats: FormatsReply | undefined;
  app.get("/formats", OPEN, async (): Promise<FormatsReply> => {
    formats ??= await formatsReply(installation, sandbox);
    return formats;
  });

  app.get("/stats", OPEN, () => readStats(database));
};
