import { expect, test } from "vitest";
import { readSettings, unknownSettings } from "./settings.ts";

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
    FILEWRIGHT_ENGINE_IDLE: "1y",
    FILEWRIGHT_SANDBOX: "OFF",
    FILEWRIGHT_RATE_LIMIT: "off",
    FILEWRIGHT_TOOLS: "convert, ocr",
    FILEWRIGHT_PUBLIC_URL: "https://convert.example/",
    FILEWRIGHT_CORS_ORIGINS: "https://a.example/,http://localhost:3000",
    FILEWRIGHT_ALLOWED_HOSTS: "Wiki.corp, minio_1 10.20.0.0/16,[fd00::1]",
    FILEWRIGHT_TRUST_PROXY: "loopback, 172.18.0.1, fd00::/8",
  });
  expect(settings).toMatchObject({
    FILEWRIGHT_RETENTION: 1_800_000,
    FILEWRIGHT_TIME_LIMIT: 90_000,
    FILEWRIGHT_ENGINE_IDLE: 24 * 86_400_000,
    FILEWRIGHT_SANDBOX: false,
    FILEWRIGHT_RATE_LIMIT: "off",
    FILEWRIGHT_TOOLS: ["convert", "ocr"],
    FILEWRIGHT_PUBLIC_URL: "https://convert.example",
    FILEWRIGHT_CORS_ORIGINS: ["https://a.example", "http://localhost:3000"],
    FILEWRIGHT_ALLOWED_HOSTS: ["Wiki.corp", "minio_1", "10.20.0.0/16", "[fd00::1]"],
    FILEWRIGHT_TRUST_PROXY: ["loopback", "172.18.0.1", "fd00::/8"],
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
  ["FILEWRIGHT_TRUST_PROXY", "true"],
  ["FILEWRIGHT_ALLOWED_HOSTS", "https://wiki.corp"],
  ["FILEWRIGHT_ALLOWED_HOSTS", "wiki.corp:8080"],
  ["FILEWRIGHT_ALLOWED_HOSTS", "*.corp"],
])("%s=%s stops the start with the setting's name", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(`${name} is not valid`);
});

test("finds a misspelt setting among the other variables", () => {
  const known = { FILEWRIGHT_ACCESS: "keys", FILEWRIGHT_API_KEY: "k", FILEWRIGHT_SERVICE_HOST: "h", PATH: "/bin" };
  expect(unknownSettings({ ...known, FILEWRIGHT_ACCES: "keys" })).toEqual(["FILEWRIGHT_ACCES"]);
});
