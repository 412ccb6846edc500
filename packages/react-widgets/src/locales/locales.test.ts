import { ERROR_CODES } from "@filewright/protocol";
import { WARNINGS } from "@filewright/protocol/catalogue";
import { describe, expect, test } from "vitest";
import { LOCALE_LOADERS } from "./index.ts";

const modules = import.meta.glob("../strings/*.ts", { eager: true });
const tables = Object.values(modules)
  .flatMap(Object.entries)
  // The table of the rows contains the core one, and that of accounts the one for signing in.
  .flatMap(([name, table]) => (name.endsWith("_STRINGS") && !/^(CORE|SIGN_IN)_/.test(name) ? [table] : []));

const english = Object.assign(
  {},
  ...tables,
  ...Object.entries(WARNINGS).map(([code, { label, message, visitorText }]) => ({
    [`loss.${code}`]: label,
    [`warning.${code}`]: visitorText ?? message,
  })),
);

const placeholders = (message) =>
  [...new Set((message?.other ?? message)?.match(/\{\w+\}/g))].filter((name) => name !== "{count}").sort();

test("no two areas use the same key", () => {
  const keys = tables.flatMap(Object.keys);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

describe.each(Object.entries(LOCALE_LOADERS))("%s", (_language, load) => {
  test("has every string, warning and error code", async () => {
    const { messages } = await load();
    const keys = [...Object.keys(english), ...ERROR_CODES.map((code) => `error.${code}`)];
    expect(keys.filter((key) => !messages[key])).toEqual([]);
  });

  test("speaks of no setting, wire name or route", async () => {
    const { messages } = await load();
    const words = Object.values(messages).map((message) => JSON.stringify(message).replace(/\{\w+\}/g, ""));
    expect(words.filter((text) => /baseUrl|CORS|\/api|[a-z]_[a-z]/i.test(text))).toEqual([]);
  });

  test("keeps the placeholders, and translates no warning that is gone", async () => {
    const { messages } = await load();
    const differs = (key) =>
      messages[key] && String(placeholders(messages[key])) !== String(placeholders(english[key]));
    expect(Object.keys(english).filter(differs)).toEqual([]);
    expect(Object.keys(messages).filter((key) => key.startsWith("warning.") && !english[key])).toEqual([]);
  });
});
