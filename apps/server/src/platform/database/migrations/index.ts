import type { Migration } from "kysely";
import * as jobsAndFiles from "./001-jobs-and-files.ts";
import * as apiKeys from "./002-api-keys.ts";
import * as retriesAndWebhooks from "./003-retries-and-webhooks.ts";
import * as shares from "./004-shares.ts";
import * as tenants from "./005-tenants.ts";
import * as subjects from "./006-subjects.ts";
import * as previews from "./007-previews.ts";
import * as optionsOfEndedJobs from "./008-options-of-ended-jobs.ts";
import * as trustedKeys from "./009-trusted-keys.ts";
import * as fileAttributes from "./010-file-attributes.ts";

/** Applied in the order of their names. A released migration never changes: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  "001-jobs-and-files": jobsAndFiles,
  "002-api-keys": apiKeys,
  "003-retries-and-webhooks": retriesAndWebhooks,
  "004-shares": shares,
  "005-tenants": tenants,
  "006-subjects": subjects,
  "007-previews": previews,
  "008-options-of-ended-jobs": optionsOfEndedJobs,
  "009-trusted-keys": trustedKeys,
  "010-file-attributes": fileAttributes,
};
