import { findFormat } from "@filewright/protocol/catalogue";
import { passwordRequired } from "../../errors.ts";
import { leastEncodingSeconds } from "../../families/media/plan/least-encoding-seconds.ts";
import { languageChoices } from "../../families/pdf/engines/ocrmypdf/client.ts";
import { keepProtection } from "../keep-protection.ts";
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
    const file = known(inputs[0]);
    const results = await converter.convert(workspace, file, target_format, options);
    const { facts, path } = file;
    const isProtected = facts.family === "pdf" && facts.format === "pdf" && (facts.locked || facts.encrypted);
    // PDF/A forbids encryption.
    if (!isProtected || results[0]?.facts.format !== "pdf" || options.pdfa) return outputsOf(results);
    return outputsOf([await keepProtection(workspace, results[0], { path, password: options.password })]);
  },
};
