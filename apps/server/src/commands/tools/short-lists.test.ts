import { describeOptions } from "@filewright/protocol/catalogue";
import { expect, test } from "vitest";
import { optionFromText } from "../../jobs/option-from-text.ts";
import { parseShortList } from "./short-lists.ts";

const option = (tool, name) => describeOptions(tool).find((each) => each.name === name);

test("pages and ranges have a short form, and other lists are left as they are", () => {
  expect(parseShortList(option("organize", "pages"), ["3, b2-5@-90", "4-"])).toEqual([
    { page: 3 },
    { input: 1, page: 2, last: 5, rotate: -90 },
    { page: 4, last: 999_999 },
  ]);
  expect(() => parseShortList(option("organize", "pages"), ["3,x"])).toThrow(/not “x”/);
  expect(parseShortList(option("split", "ranges"), ["1-2,4-", "7"])).toEqual(["1-2", "4-", "7"]);
  expect(parseShortList(option("split", "ranges"), ['["1,3"]'])).toBeUndefined();
  expect(parseShortList(option("merge", "pages"), ["1,3"])).toBeUndefined();
  expect(optionFromText(option("protect", "allow"), ["none"])).toEqual([]);
});
