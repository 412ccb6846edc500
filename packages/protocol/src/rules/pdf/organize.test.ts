import { expect, test } from "vitest";
import { organizedName, organizedPages } from "./organize.ts";

const nameOf = (options, counts = [2]) => organizedName("scan.pdf", organizedPages(options, counts), counts);

test("a result is named as rotated only if its job did nothing else", () => {
  expect(nameOf({ rotate: 90 })).toBe("scan-rotated.pdf");
  expect(nameOf({ pages: [{ page: 1 }, { page: 2, rotate: -90 }] })).toBe("scan-rotated.pdf");
  expect(nameOf({})).toBe("scan-organized.pdf");
  expect(nameOf({ rotate: 90, pages: [{ page: 2, last: 1 }] })).toBe("scan-organized.pdf");
  expect(nameOf({ rotate: 90, pages: [{ page: 1 }] })).toBe("scan-organized.pdf");
  expect(nameOf({ rotate: 90, pages: [{ page: 1 }, { input: 1, page: 2 }] }, [2, 2])).toBe("scan-organized.pdf");
});
