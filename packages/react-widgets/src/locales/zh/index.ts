import type { Messages } from "../../strings/translate.ts";
import { account } from "./account.ts";
import { classic } from "./classic.ts";
import { cloud } from "./cloud.ts";
import { core } from "./core.ts";
import { site } from "./site.ts";
import { tools } from "./tools.ts";

export const messages: Messages = { ...core, ...classic, ...tools, ...account, ...cloud, ...site };
