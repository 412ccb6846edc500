import type { FormatsReply, OptionDescriptor, UploadReply } from "@filewright/protocol";
import { describeOptions, FORMATS, formatOf } from "@filewright/protocol/catalogue";
import { type CommonFacts, detailsOf } from "@filewright/protocol/rules/common-facts";
import { lossLabels } from "@filewright/protocol/rules/formats-reply";
import { toolsFor } from "@filewright/protocol/rules/inputs";
import { familyOf } from "../families/index.ts";
import { TOOLS } from "../tools/index.ts";
import type { Input, Tool } from "../tools/tool.ts";

/** In the catalogue's order. */
async function targetsOf(format: string): Promise<string[]> {
  const targets = (await familyOf(format)?.conversions?.targets(format)) ?? [];
  return FORMATS.map(({ id }) => id).filter((id) => targets.includes(id));
}

function describeTool({ name, choices = {} }: Tool): OptionDescriptor[] {
  return describeOptions(name).map((option) => {
    const values = choices[option.name];
    if (!values || !("choices" in option)) return option;
    return { ...option, choices: option.choices.filter(({ value }) => values.includes(value)) };
  });
}

/** What this browser can do, in the form of a server's list. */
export async function listFormats(): Promise<FormatsReply> {
  const formats = await Promise.all(
    FORMATS.filter(({ id }) => familyOf(id)).map(async ({ id, name, group, extensions, mime }) => {
      return { id, name, group, extensions, mime, targets: await targetsOf(id) };
    }),
  );
  const optionNames: Record<string, string[]> = {};
  for (const { id, targets } of formats) {
    for (const target of targets) {
      const honoured = familyOf(id)?.conversions?.options(id, formatOf(target)) ?? [];
      optionNames[target] = [...new Set([...(optionNames[target] ?? []), ...honoured])];
    }
  }
  const tools = Object.fromEntries(TOOLS.map((tool) => [tool.name, describeTool(tool)]));
  return { formats, options: { tools, targets: optionNames }, ...lossLabels() };
}

type Offers = Pick<UploadReply, "targets" | "losses" | "options" | "target_refusals">;

async function offersFor(facts: CommonFacts | undefined): Promise<Offers> {
  const offers: Offers = { targets: [], losses: {}, options: {}, target_refusals: {} };
  const conversions = facts && familyOf(facts.format)?.conversions;
  if (!conversions) return offers;
  for (const target of (await targetsOf(facts.format)).map(formatOf)) {
    const refusal = await conversions.refusal?.(facts, target);
    if (refusal) {
      offers.target_refusals[target.id] = refusal.toReply();
      continue;
    }
    offers.targets.push(target.id);
    const losses = conversions.losses(facts, target, {}).map(({ code }) => code);
    if (losses.length > 0) offers.losses[target.id] = [...new Set(losses)];
    offers.options[target.id] = conversions.options(facts.format, target);
  }
  return offers;
}

/** What can be done with this file here, in the form of a server's reply to an upload. */
export async function describeInput(input: Input): Promise<Omit<UploadReply, "filename">> {
  const { mime, format, facts, problem } = input.findings;
  return {
    name: input.name,
    size: input.content.size,
    detected_type: mime,
    format,
    details: detailsOf(facts),
    preview: Boolean(facts && !facts.locked && familyOf(facts.format)?.thumbnail),
    problem,
    ...(await offersFor(facts)),
    ...toolsFor(TOOLS, (tool) => tool.checkInput?.(input)),
  };
}
