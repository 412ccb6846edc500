import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

test("runs with no configuration, and takes an empty value as unset", () => {
  expect(readSettings({ PORT: " " })).toMatchObject({
    PORT: 5000,
    HOST: "127.0.0.1",
    FILEWRIGHT_RETENTION: 3_600_000,
    FILEWRIGHT_SANDBOX: true,
    FILEWRIGHT_ALLOWED_HOSTS: [],
    FILEWRIGHT_CORS_ORIGINS: ["*"],
  });
});

test("reads values as operators write them", () => {
  const settings = readSettings({
    FILEWRIGHT_RETENTION: "30m",
    FILEWRIGHT_TIME_LIMIT: "90",
    FILEWRIGHT_SANDBOX: "OFF",
    FILEWRIGHT_RATE_LIMIT: "off",
    FILEWRIGHT_TOOLS: "convert, ocr",
    FILEWRIGHT_PUBLIC_URL: "https://convert.example/",
    FILEWRIGHT_CORS_ORIGINS: "https://a.example/,http://localhost:3000",
  });
  expect(settings).toMatchObject({
    FILEWRIGHT_RETENTION: 1_800_000,
    FILEWRIGHT_TIME_LIMIT: 90_000,
    FILEWRIGHT_SANDBOX: false,
    FILEWRIGHT_RATE_LIMIT: "off",
    FILEWRIGHT_TOOLS: ["convert", "ocr"],
    FILEWRIGHT_PUBLIC_URL: "https://convert.example",
    FILEWRIGHT_CORS_ORIGINS: ["https://a.example", "http://localhost:3000"],
  });
});

test.each([
  ["PORT", "http"],
  ["PORT", "70000"],
  ["FILEWRIGHT_RETENTION", "soon"],
  ["FILEWRIGHT_RETENTION", "-5m"],
  ["FILEWRIGHT_PUBLIC_URL", "convert.example"],
  ["FILEWRIGHT_CORS_ORIGINS", "a.example"],
  ["FILEWRIGHT_RATE_LIMIT", "lots"],
  ["FILEWRIGHT_SANDBOX", "maybe"],
  ["FILEWRIGHT_TOOLS", "convert,paint"],
  ["FILEWRIGHT_SECRET", "short"],
])("%s=%s stops the start with the setting's name", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(`${name} is not valid`);
});
