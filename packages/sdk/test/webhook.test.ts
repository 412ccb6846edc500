import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { verifyWebhook } from "../src/index.ts";

const secretOf = (key: Uint8Array) => `whsec_${Buffer.from(key).toString("base64")}`;
const secret = secretOf(Buffer.alloc(32, 7));
const body = '{"type":"job.succeeded"}';

function signed(payload: string, key = secret, time = new Date()) {
  return {
    "webhook-id": "msg_1",
    "webhook-timestamp": String(Math.floor(time.getTime() / 1000)),
    "webhook-signature": new Webhook(key).sign("msg_1", time, payload),
  };
}

test("accepts what the specification's library signs, and nothing changed", async () => {
  const key = fc.uint8Array({ minLength: 24, maxLength: 64 }).map(secretOf);
  await fc.assert(
    fc.asyncProperty(fc.json({ stringUnit: "grapheme" }), key, async (payload, key) => {
      const headers = signed(payload, key);
      expect(await verifyWebhook(payload, headers, key)).toEqual(JSON.parse(payload));
      expect(await verifyWebhook(Buffer.from(payload), new Headers(headers), key)).toEqual(JSON.parse(payload));
      await expect(verifyWebhook(`${payload} `, headers, key)).rejects.toMatchObject({ code: "invalid_signature" });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("finds the right signature among others, under header names in any case", async () => {
  const { "webhook-signature": signature, ...rest } = signed(body);
  const headers = { ...rest, "Webhook-Signature": `v1a,abcd v1,!!! ${signature}` };
  expect(await verifyWebhook(body, headers, secret)).toEqual({ type: "job.succeeded" });
});

test.each([
  ["another secret", () => signed(body, secretOf(Buffer.alloc(32, 8))), "No signature matches"],
  ["another id", () => ({ ...signed(body), "webhook-id": "msg_2" }), "No signature matches"],
  ["an old delivery", () => signed(body, secret, new Date(Date.now() - 600_000)), "five minutes"],
  ["a future delivery", () => signed(body, secret, new Date(Date.now() + 600_000)), "five minutes"],
  ["a time that is no number", () => ({ ...signed(body), "webhook-timestamp": "now" }), "five minutes"],
  ["no headers", () => ({}), "lacks"],
])("refuses %s", async (_, headers, words) => {
  await expect(verifyWebhook(body, headers(), secret)).rejects.toThrow(words);
});

test("names the caller's own mistakes", async () => {
  await expect(verifyWebhook(JSON.parse(body), signed(body), secret)).rejects.toThrow("raw body");
  await expect(verifyWebhook(body, signed(body), "")).rejects.toThrow("whsec_");
});
