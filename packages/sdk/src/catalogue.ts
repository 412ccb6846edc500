import type { ConfigReply, FormatsReply } from "@filewright/protocol";
import { camelCase, camelKeys, mapValues } from "./casing.ts";
import type { Config } from "./types.ts";

export const camelNames = (lists: Record<string, string[]>): Record<string, string[]> =>
  mapValues(lists, (names) => names.map(camelCase));

export function formatsFromReply(reply: FormatsReply): FormatsReply {
  const { tools, targets } = reply.options;
  return {
    ...reply,
    options: {
      tools: mapValues(tools, (descriptors) => descriptors.map((one) => ({ ...one, name: camelCase(one.name) }))),
      targets: camelNames(targets),
    },
  };
}

export function configFromReply(reply: ConfigReply): Config {
  return {
    ...reply,
    supabase: reply.supabase && camelKeys(reply.supabase),
    cloud: mapValues<object, object>({ ...reply.cloud }, camelKeys),
    limits: camelKeys(reply.limits),
  };
}
