import { camelCase } from "@filewright/protocol";

type CamelName<Name> = Name extends `${infer Head}_${infer Tail}` ? `${Head}${Capitalize<CamelName<Tail>>}` : Name;

/** The same object with its own keys in camelCase. */
export type Camel<Wire> = { [Key in keyof Wire as CamelName<Key>]: Wire[Key] };

/** Shallow, because nested keys are often data: format ids, warning codes. */
export function camelKeys<Wire extends object>(wire: Wire): Camel<Wire> {
  return Object.fromEntries(Object.entries(wire).map(([key, value]) => [camelCase(key), value])) as Camel<Wire>;
}

export function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
