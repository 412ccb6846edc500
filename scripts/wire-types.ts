import { z } from "zod";
import { FORMAT_GROUPS } from "../packages/protocol/src/formats/format.ts";
import * as requests from "../packages/protocol/src/schemas/index.ts";
import * as common from "../packages/protocol/src/schemas/replies/common.ts";
import * as replies from "../packages/protocol/src/schemas/replies/index.ts";
import { optionDescriptorSchema } from "../packages/protocol/src/schemas/replies/option-descriptor.ts";
import { TOOL_NAMES } from "../packages/protocol/src/tools/index.ts";

// With `z.infer`, the SDK's declarations would import zod and lose the comments of their fields.

const HEADER = `// Generated from ./schemas by scripts/wire-types.ts. Change a schema, then run \`npm run wire-types\`.
import type { ErrorCode, Params } from "./errors.ts";
import type { FormatGroup } from "./formats/format.ts";
import type { JobStatus } from "./job-status.ts";
import type { OptionDescriptor } from "./options/descriptor.ts";
import type { ToolName } from "./tools/index.ts";
`;

/** The schemas that become interfaces, with the interfaces' names. */
const DECLARED = new Map(
  [...Object.entries(requests).filter(([name]) => name.endsWith("RequestSchema")), ...Object.entries(replies)]
    .map(
      ([name, schema]) =>
        [schema as z.ZodObject, name.replace(/^./, (first) => first.toUpperCase()).replace(/Schema$/, "")] as const,
    )
    .sort(([, a], [, b]) => (a < b ? -1 : 1)),
);

const NAMES = new Map<z.core.$ZodType, string>([
  ...DECLARED,
  [common.errorCodeSchema, "ErrorCode"],
  [common.jobStatusSchema, "JobStatus"],
  [common.paramsSchema, "Params"],
  [common.toolKeySchema, "ToolName"],
  [optionDescriptorSchema, "OptionDescriptor"],
]);

const union = (values: Iterable<unknown>): string => [...values].map((value) => JSON.stringify(value)).join(" | ");

/** By name, so that a new tool or group does not change the generated file. */
const UNION_NAMES = new Map([
  [union(TOOL_NAMES), "ToolName"],
  [union(FORMAT_GROUPS), "FormatGroup"],
]);

function typeOf(schema: z.core.$ZodType): string {
  const name = NAMES.get(schema);
  if (name) return name;
  if (schema instanceof z.ZodObject) return fieldsOf(schema);
  if (schema instanceof z.ZodArray) return `Array<${typeOf(schema.element)}>`.replace(/^Array<(\w+)>$/, "$1[]");
  if (schema instanceof z.ZodOptional) return typeOf(schema.unwrap());
  if (schema instanceof z.ZodNullable) return `${typeOf(schema.unwrap())} | null`;
  if (schema instanceof z.ZodUnion) return schema.options.map(typeOf).join(" | ");
  if (schema instanceof z.ZodLiteral) return union(schema.values);
  if (schema instanceof z.ZodEnum) return UNION_NAMES.get(union(schema.options)) ?? union(schema.options);
  if (schema instanceof z.ZodRecord) {
    const [key, value] = [typeOf(schema.keyType), typeOf(schema.valueType)];
    return key === "string" ? `Record<string, ${value}>` : `Partial<Record<${key}, ${value}>>`;
  }
  const { type } = schema._zod.def;
  if (["string", "number", "boolean", "unknown"].includes(type)) return type;
  throw new Error(`scripts/wire-types.ts cannot write a schema of the type “${type}”.`);
}

const comment = (text?: string): string => (text ? `/** ${text} */\n` : "");

/** A named type has its description on its own declaration. */
function descriptionOf(field: z.core.$ZodType): string | undefined {
  if (NAMES.has(field)) return undefined;
  const own = z.globalRegistry.get(field)?.description;
  return own ?? (field instanceof z.ZodOptional ? descriptionOf(field.unwrap()) : undefined);
}

function fieldsOf({ shape }: z.ZodObject): string {
  const fields = Object.entries(shape).map(
    ([name, field]) =>
      `${comment(descriptionOf(field))}${name}${field instanceof z.ZodOptional ? "?" : ""}: ${typeOf(field)};`,
  );
  return `{\n${fields.join("\n")}\n}`;
}

/** The source of the protocol's `wire.generated.ts`, not yet formatted. */
export function wireTypes(): string {
  const interfaces = [...DECLARED].map(
    ([schema, name]) => `${comment(schema.description)}export interface ${name} ${fieldsOf(schema)}\n`,
  );
  return [HEADER, ...interfaces].join("\n");
}
