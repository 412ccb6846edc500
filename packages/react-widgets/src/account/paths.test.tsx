import fc from "fast-check";
import { expect, test } from "vitest";
import { ownPath } from "./paths.ts";

const ORIGIN = "https://site.example";

test("a path keeps its query and fragment", () => {
  expect(ownPath("/admin/users?page=2#top", ORIGIN)).toBe("/admin/users?page=2#top");
});

test("no `next` leads off the site", () => {
  const piece = fc.constantFrom("/", "\\", "\t", ".", "..", "@", ":", "%2f", "other.example", "https:", "javascript:");
  const leadsHome = (pieces: string[]) => new URL(ownPath(pieces.join(""), ORIGIN) ?? "/", ORIGIN).origin === ORIGIN;
  fc.assert(fc.property(fc.array(piece, { maxLength: 6 }), leadsHome), { seed: 5, numRuns: 5000 });
});
