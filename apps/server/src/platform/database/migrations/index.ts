import type { Migration } from "kysely";
import * as jobsAndFiles from "./001-jobs-and-files.ts";
import * as apiKeys from "./002-api-keys.ts";
import * as retriesAndWebhooks from "./003-retries-and-webhooks.ts";
import * as shares from "./004-shares.ts";
import * as tenants from "./005-tenants.ts";
import * as subjects from "./006-subjects.ts";
import * as previews from "./007-previews.ts";

/** Applied in the order of their names. A released migration never changes: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  "001-jobs-and-files": jobsAndFiles,
  "002-api-keys": apiKeys,
  "003-retries-and-webhooks": retriesAndWebhooks,
  "004-shares": shares,
  "005-tenants": tenants,
  "006-subjects": subjects,
  "007-previews": previews,
};
