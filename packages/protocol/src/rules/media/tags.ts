import { type Container, warning } from "../../catalogue.ts";
import type { Warning } from "../../index.ts";
import type { MediaFacts } from "./facts.ts";

const MAX_NAMED = 12;

export function supportsTag({ tags }: Container, name: string): boolean {
  return tags === "any" || Boolean(tags?.includes(name));
}

export function tagsLost(names: string[], format: string): Warning | undefined {
  if (names.length === 0) return undefined;
  const tags = [...names.slice(0, MAX_NAMED), ...(names.length > MAX_NAMED ? ["…"] : [])].join(", ");
  return warning("audio_tags_lost", { format: format.toUpperCase(), tags });
}

/** Some containers change the punctuation in a tag's name, and have one field for a comment and a description. */
const comparable = (name: string): string => (name === "DESCRIPTION" ? "COMMENT" : name.replace(/[^\p{L}\p{N}]/gu, ""));

/** The source's tags that the container supports, but that the result lacks. */
export function missingTags(source: MediaFacts, result: MediaFacts, container: Container): string[] {
  const found = new Set(result.tagNames?.map(comparable));
  return (source.tagNames ?? []).filter((name) => supportsTag(container, name) && !found.has(comparable(name)));
}
