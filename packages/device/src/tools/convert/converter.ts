import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import { type Format, fieldParams, findFormat, warning } from "@filewright/protocol/catalogue";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import { passwordRequired } from "@filewright/protocol/rules/errors";
import { unappliedOptions } from "@filewright/protocol/rules/unapplied-options";
import { needsServer } from "../../errors.ts";
import { unlock } from "../../families/examine.ts";
import type { Conversions, Cost, KnownFile, Reporter } from "../../families/family.ts";
import { familyOf } from "../../families/index.ts";

interface Route {
  conversions: Conversions<CommonFacts>;
  target: Format;
  ignored: ConvertOptionName[];
}

async function routeFor({ facts }: KnownFile, targetName: string, options: ConvertOptions): Promise<Route> {
  const target = findFormat(targetName);
  const { conversions } = familyOf(facts.format) ?? {};
  if (!target || !conversions || !(await conversions.targets(facts.format)).includes(target.id)) {
    throw needsServer(`Converting ${facts.format.toUpperCase()} to ${targetName.slice(0, 40).toUpperCase()}`);
  }
  const refusal = await conversions.refusal?.(facts, target, options);
  if (refusal) throw refusal;
  return { conversions, target, ignored: unappliedOptions(options, conversions.options(facts.format, target)) };
}

/** Throws if the conversion cannot be done here. */
export async function costOf(file: KnownFile, targetName: string, options: ConvertOptions): Promise<Cost> {
  const { conversions, target, ignored } = await routeFor(file, targetName, options);
  if (file.facts.locked && !options.password) throw passwordRequired();
  const cost = await conversions.cost(await unlock(file, options.password), target, options);
  // A server may honour an option that is ignored here.
  return ignored.length > 0 ? { ...cost, isWorse: true } : cost;
}

/** Returns verified results with their download names, and reports what was lost. */
export async function convert(
  file: KnownFile,
  targetName: string,
  options: ConvertOptions,
  reporter: Reporter,
): Promise<File[]> {
  const source = await unlock(file, options.password);
  const { conversions, target, ignored } = await routeFor(source, targetName, options);
  const results = await conversions.convert(source, target, options, reporter);
  conversions.losses(source.facts, target, options).forEach(reporter.warn);
  for (const option of ignored) reporter.warn(warning("option_ignored", fieldParams("convert", option)));
  return results;
}
