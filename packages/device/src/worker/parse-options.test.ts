import { definitionOf, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { normaliseOptions } from "@filewright/protocol/rules/options";
import { OPTION_SCHEMAS } from "@filewright/protocol/schemas";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseOptions } from "./parse-options.ts";

const fraction = fc.constantFrom(-0.1, 0, 0.4, 0.6005, 1, "0.5");
const anything = fc.constantFrom(true, "", "x", "1-3", "a\0", 0, 1, 1.5, 90, -90, 1e13, Number.NaN, [], ["2"], {});

/** Mostly values of the right shape, on both sides of each bound. */
function valueFor(option): fc.Arbitrary<unknown> {
  const shapes = [anything];
  if ("min" in option) shapes.push(fc.constantFrom(option.min, option.max, option.min - 1, option.max + 1));
  if (option.example) shapes.push(fc.constant(option.example));
  if (option.choices?.length) {
    const choice = fc.constantFrom(...option.choices.map(({ value }) => value));
    shapes.push(choice, fc.array(choice, { maxLength: 2 }));
  }
  if (option.type === "box")
    shapes.push(fc.record({ left: fraction, top: fraction, width: fraction, height: fraction }));
  if (option.type === "list") shapes.push(fc.array(valueFor(option.item), { maxLength: 2 }));
  if (option.type === "map") shapes.push(fc.dictionary(fc.constantFrom("a", "b c"), valueFor(option.item)));
  if (option.type === "object") shapes.push(fieldsFor(option.fields));
  return fc.oneof(...shapes);
}

function fieldsFor(declared: object) {
  const fields = Object.entries({ ...declared, unknown: {} });
  const entryOf = ([name, option]) => valueFor(option).map((value) => [name, value]);
  const required = fields.filter(([, option]) => option.required).map(entryOf);
  return fc.tuple(...required, fc.oneof(...fields.map(entryOf))).map(Object.fromEntries);
}

test.for(TOOL_NAMES)("the options of %s are accepted and completed as a server's schema does", (tool) => {
  const declared = definitionOf(tool).options;
  const property = fc.property(fieldsFor(declared), (given) => {
    const { success, data } = OPTION_SCHEMAS[tool].safeParse(normaliseOptions(declared, given));
    if (success) expect(parseOptions(tool, given)).toEqual(data);
    else expect(() => parseOptions(tool, given)).toThrow(expect.objectContaining({ code: "invalid_request" }));
  });
  fc.assert(property, { seed: 22, numRuns: 200 });
});
