import { expect, test } from "vitest";
import { likelyEncoding } from "./name-encoding.ts";

test.each([
  ["ja", "93fa967b8cea", "shift_jis"],
  ["zh-CN", "d6d0cec4", "gbk"],
  ["zh-TW", "a4a4a4e5", "big5"],
  ["ru-RU", "8ee2e7f1e2", "ibm866"],
  ["de", "4d816c6c6572", "cp437"],
  // "café.txt" from a Western system is not valid Shift JIS.
  ["ja", "636166822e747874", "cp437"],
  ["not a language", "93fa", "cp437"],
])("a visitor who speaks %s gets the name %s read as %s", (language, hex, encoding) => {
  expect(likelyEncoding([Buffer.from(hex, "hex")], language)).toBe(encoding);
});
