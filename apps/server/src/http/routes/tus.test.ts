import { describe, expect, test } from "vitest";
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

describe("after an upgrade", () => {
  const open = useServer();

  test("an unfinished upload that has no row yet goes on", async () => {
    const tus = { "tus-resumable": "1.0.0", "content-type": "application/offset+octet-stream" };
    const send = (method: string, route: string, headers: object, body?: string) =>
      fetch(open.url + route, { method, headers: { ...tus, ...headers }, body });
    const route = (await send("POST", "/api/tus", { "upload-length": "9" }, "half")).headers.get("location") ?? "";
    await open.running.service.database.deleteFrom("partial_uploads").execute();

    expect((await send("HEAD", route, {})).headers.get("upload-offset")).toBe("4");
    expect((await send("PATCH", route, { "upload-offset": "4" }, " more")).status).toBe(204);
    expect(await open.json("GET", route.replace("tus", "upload"))).toMatchObject({ size: 9 });
  });
});
