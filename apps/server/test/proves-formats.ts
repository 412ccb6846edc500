import type { Format } from "@filewright/protocol/catalogue";
import { expect, test } from "vitest";

/** A format counts only when a test converts a real file of it and checks the content. */
export function provesFormats(formats: Format[], proofs: Record<string, () => Promise<unknown>>) {
  test("every counted format has a proof", () => {
    const counted = formats.filter(({ unproved }) => !unproved).map(({ id }) => id);
    expect(Object.keys(proofs).sort()).toEqual(counted.sort());
  });

  for (const [id, prove] of Object.entries(proofs)) {
    test(id, async () => {
      expect.hasAssertions();
      await prove();
    });
  }
}
