import { DATA_FORMATS } from "@filewright/protocol/catalogue";
import type { Family } from "../family.ts";
import { RECORDS, RECORDS_NEEDS } from "./engines/records/client.ts";
import type { DataFacts } from "./facts.ts";
import { recogniseData } from "./recognise.ts";

export const dataFamily: Family<DataFacts> = {
  id: "data",
  formats: DATA_FORMATS,
  needs: RECORDS_NEEDS,

  recognise: recogniseData,

  /** Only a result must parse. An upload with a syntax error, such as a template, can still be converted as text. */
  async inspect({ path, format: { id: format }, isResult }, workspace) {
    if (isResult) await workspace.call(RECORDS, { source: format, encoding: "utf-8" }, { input: path });
    return { family: "data", format };
  },

  losses: () => [],

  verify() {},
};
