import type { UploadReply } from "@filewright/protocol";
import { detailsOf } from "@filewright/protocol/rules/common-facts";
import { toolsFor } from "@filewright/protocol/rules/inputs";
import type { Findings } from "../families/examine.ts";
import type { FileRow } from "../platform/database/tables.ts";
import type { Offer } from "../tools/convert/converter.ts";
import type { Installation } from "../tools/installation.ts";

function byTarget(offers: Offer[], pick: (offer: Offer) => string[]): Record<string, string[]> {
  const entries = offers.map((offer) => ({ id: offer.target.id, values: [...new Set(pick(offer))] }));
  return Object.fromEntries(entries.filter(({ values }) => values.length > 0).map(({ id, values }) => [id, values]));
}

export function uploadReply(
  installation: Installation,
  file: FileRow,
  findings: Findings,
  offers: Offer[],
): UploadReply {
  const { mime, format, facts, problem } = findings;
  const input = { name: file.name, size: file.size, findings };
  return {
    filename: file.id,
    name: file.name,
    detected_type: mime,
    format,
    size: file.size,
    targets: offers.map(({ target }) => target.id),
    losses: byTarget(offers, ({ losses }) => losses.map(({ code }) => code)),
    options: byTarget(offers, ({ options }) => options),
    details: detailsOf(facts),
    preview: !facts?.locked && offers.some(({ target }) => target.id === "jpeg"),
    problem,
    ...toolsFor(installation.tools, (tool) => tool.checkInput?.(input, installation.converter)),
    target_refusals: facts ? installation.converter.refusals(facts) : {},
  };
}
