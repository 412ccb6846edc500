import { findFormat } from "@filewright/protocol/catalogue";
import { passwordRequired } from "../../errors.ts";
import { leastEncodingSeconds } from "../../families/media/plan/least-encoding-seconds.ts";
import { languageChoices } from "../../families/pdf/engines/ocrmypdf/client.ts";
import { known, type Tool } from "../tool.ts";
import { refuseUnappliedOptions } from "./assign-options.ts";
import { outputsOf } from "./run-plan.ts";

export const convertTool: Tool<"convert"> = {
  name: "convert",
  engines: [],

  choices: async (workspace) => ({ languages: await languageChoices(workspace) }),

  checkInput: known,

  admit({ inputs, options: { target_format, ...options }, converter }) {
    const file = known(inputs[0]);
    refuseUnappliedOptions(converter.plan(file.facts, target_format, options), options);
    const cost = converter.cost(file, target_format, options);
    if (file.facts.locked && !options.password) throw passwordRequired();
    return cost;
  },

  leastSeconds({ inputs, options: { target_format, ...options } }) {
    const { facts } = known(inputs[0]);
    return facts.family === "media" ? leastEncodingSeconds(facts, findFormat(target_format)?.id ?? "", options) : 0;
  },

  async run({ inputs, options: { target_format, ...options }, converter, workspace }) {
    return outputsOf(await converter.convert(workspace, known(inputs[0]), target_format, options));
  },
};
