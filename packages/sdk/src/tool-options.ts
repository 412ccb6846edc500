import type { ToolName, ToolOptions as WireOptions } from "@filewright/protocol";
import { type Camel, mapValues } from "./casing.ts";

/** A tool's options in camelCase. The option `target_format` is named `to`. */
export type ToolOptions<Tool extends ToolName> = Tool extends unknown ? WithTo<WireOptions<Tool>> : never;

type WithTo<Wire> = Camel<{
  [Name in keyof Wire as Name extends "target_format" ? "to" : Name]: WithItems<Wire[Name]>;
}>;

/** The objects in a list or a map have options of their own. A map's names stay as they are. */
type WithItems<Value> = Value extends object
  ? { [Key in keyof Value]: Value[Key] extends object ? WithTo<Value[Key]> : Value[Key] }
  : Value;

/** Options of any tool, for code that builds them from descriptors. Empty values are left out of requests. */
export type OptionValues = Record<string, unknown>;

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

function withWireItems(value: unknown): unknown {
  const toWire = (item: unknown): unknown =>
    item && typeof item === "object" && !Array.isArray(item) ? toWireOptions({ ...item }) : item;
  if (Array.isArray(value)) return value.map(toWire);
  return value && typeof value === "object" ? mapValues({ ...value }, toWire) : value;
}

/** Renames the options for a request, and leaves out the empty ones. */
export function toWireOptions(options: OptionValues = {}): OptionValues {
  const given = Object.entries(options).filter(([, value]) => (value ?? "") !== "");
  return Object.fromEntries(
    given.map(([name, value]) => [name === "to" ? "target_format" : snakeCase(name), withWireItems(value)]),
  );
}
