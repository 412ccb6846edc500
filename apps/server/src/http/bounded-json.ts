import type { FastifyInstance } from "fastify";
import { ServiceError, TOO_MUCH_AT_ONCE } from "../errors.ts";

/**
 * The most values are in an archive's request: 100,000 ids, each with a path, a date and a mode. The most keys and
 * objects are in one that organizes 20,000 pages.
 */
const LIMITS = { values: 410_000, keys: 61_000, lists: 21_000 };
/** The memory that a value uses once it has been parsed, validated and looked up. */
const BYTES_PER_VALUE = 200;

const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE] = Buffer.from('"\\,:[{');

/** Counts without parsing, because parsing 16 MB of empty lists already takes seconds and a gigabyte. */
export function countJson(text: Uint8Array): typeof LIMITS {
  const counts = { values: 1, keys: 0, lists: 0 };
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const byte = text[index];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === COMMA) counts.values += 1;
    else if (byte === COLON) counts.keys += 1;
    else if (byte === BRACKET || byte === BRACE) counts.lists += 1;
  }
  return counts;
}

/** Replaces the JSON parser of every route with one that checks a body against these limits before parsing it. */
export function parseBoundedJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser("error", "error");
  app.removeContentTypeParser("application/json");
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (request, body: Buffer, done) => {
    try {
      const counts = countJson(body);
      for (const [name, max] of Object.entries(LIMITS)) {
        if (counts[name as keyof typeof LIMITS] <= max) continue;
        const message = `The request has more than ${max.toLocaleString("en")} ${name === "lists" ? "lists and objects" : name}. Split the work into several requests.`;
        throw new ServiceError("limit_exceeded", message, { limit: `json_${name}`, max, ...TOO_MUCH_AT_ONCE });
      }
      request.share.reserveParsed((counts.values + counts.lists) * BYTES_PER_VALUE);
    } catch (error) {
      return done(error as Error);
    }
    parse(request, body.toString(), done);
  });
}
