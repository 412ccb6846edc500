import { FilewrightError } from "./errors.ts";

/** A fetch `Headers`, or the plain object of a Node request. */
export type WebhookHeaders = Headers | Record<string, string | string[] | undefined>;

const TOLERANCE_SECONDS = 300;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

function readHeader(headers: WebhookHeaders, name: string): string {
  if (typeof headers.get === "function") return headers.get(name) ?? "";
  const value = Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  return [value ?? ""].flat().join(" ");
}

/**
 * Checks a delivery's Standard Webhooks signature and age, and resolves with its parsed body. `body` must be the
 * request's bytes or text as they arrived, not parsed JSON.
 */
export async function verifyWebhook<Payload = unknown>(
  body: string | Uint8Array,
  headers: WebhookHeaders,
  secret: string,
): Promise<Payload> {
  const keyBytes = fromBase64(secret.trim().replace(/^whsec_/, ""));
  if (!keyBytes.length) throw new FilewrightError("invalid_request", "The secret must be whsec_ followed by base64.");
  if (typeof body !== "string" && !ArrayBuffer.isView(body)) {
    throw new FilewrightError("invalid_request", "Give the request's raw body. Parsed JSON cannot be verified.");
  }
  const id = readHeader(headers, "webhook-id");
  const timestamp = readHeader(headers, "webhook-timestamp");
  const signatures = readHeader(headers, "webhook-signature");
  if (!id || !timestamp || !signatures) {
    const message = "The request lacks webhook-id, webhook-timestamp or webhook-signature.";
    throw new FilewrightError("invalid_signature", message);
  }
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw new FilewrightError("invalid_signature", "The webhook's time is more than five minutes from this clock's.");
  }

  const content = new Blob([body as BlobPart]);
  const signed = await new Blob([`${id}.${timestamp}.`, content]).arrayBuffer();
  const key = await crypto.subtle.importKey("raw", keyBytes, { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
  for (const entry of signatures.split(" ")) {
    const [version, signature = ""] = entry.split(",");
    if (version === "v1" && (await crypto.subtle.verify("HMAC", key, fromBase64(signature), signed))) {
      return JSON.parse(await content.text());
    }
  }
  throw new FilewrightError("invalid_signature", "No signature matches. Check the secret, and pass the raw body.");
}
