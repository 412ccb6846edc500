import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";

const server = useServer({ FILEWRIGHT_ACCESS: "keys", FILEWRIGHT_MAX_UPLOAD_BYTES: "5000" });
const options = async (headers = {}) => {
  const response = await server.withHeaders(headers).request("OPTIONS", "/api/tus");
  return Object.fromEntries(response.headers);
};

test("a client without a key learns what the server has of tus", async () => {
  expect(await options()).toMatchObject({
    "tus-version": "1.0.0",
    "tus-extension": expect.stringContaining("termination"),
    "tus-max-size": "5000",
  });
});

test("a browser's preflight to the same address is answered", async () => {
  const headers = await options({
    origin: "https://shop.example",
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization,upload-length",
  });
  expect(headers).toMatchObject({
    "access-control-allow-origin": "*",
    "access-control-allow-headers": "authorization,upload-length",
  });
});
