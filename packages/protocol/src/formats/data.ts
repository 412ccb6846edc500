import { type Format, formatsOf } from "./format.ts";
import type { DocumentTraits } from "./traits/documents.ts";

const VALUES_ONLY: DocumentTraits = { cannotStore: ["styles", "pictures", "formulas", "hidden_sheets"] };

export const DATA_FORMATS: Format[] = formatsOf("data", {
  json: ["JSON", "application/json", { ...VALUES_ONLY, extensions: ["json", "geojson"] }],
  jsonl: ["JSON Lines", "application/jsonl", { ...VALUES_ONLY, extensions: ["jsonl", "ndjson"] }],
  yaml: ["YAML", "application/yaml", { ...VALUES_ONLY, extensions: ["yaml", "yml"] }],
  xml: ["XML", "application/xml", VALUES_ONLY],
});
