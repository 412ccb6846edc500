import type { Messages } from "../../strings/translate.ts";
import { account } from "./account.ts";
import { classic } from "./classic.ts";
import { cloud } from "./cloud.ts";
import { core } from "./core.ts";
import { errors } from "./errors.ts";
import { options } from "./options.ts";
import { site } from "./site.ts";
import { tools } from "./tools.ts";
import { warnings } from "./warnings.ts";

export const messages: Messages = {
  ...core,
  ...warnings,
  ...errors,
  ...options,
  ...classic,
  ...tools,
  ...account,
  ...cloud,
  ...site,
};
