import { gzipSync } from "node:zlib";
import type { UploadReply } from "@filewright/protocol";
import { expect, test } from "vitest";
import { makeZip } from "../../../test/archives/zip.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { ALLOWED, answer, content, FORBIDDEN, redirect, startSite } from "../../../test/site.ts";

const server = useServer({ FILEWRIGHT_ALLOWED_HOSTS: ALLOWED, FILEWRIGHT_MAX_UPLOAD_BYTES: "100000" });
const fetchIn = (url: string) => server.json<UploadReply>("POST", "/api/import", { url });
const zip = makeZip([{ name: "a.txt", data: "inside" }]);

test("a fetched file is an upload like any other", async () => {
  const { origin } = await startSite(ALLOWED, {
    "/go": redirect("/%E6%9D%B1%E4%BA%AC.zip?x=1"),
    "/%E6%9D%B1%E4%BA%AC.zip": content("text/plain", zip),
  });
  const upload = await fetchIn(`${origin}/go`);
  expect(upload).toMatchObject({ name: "東京.zip", format: "zip", size: zip.length });
  const job = await server.finish(
    await server.json("POST", "/api/jobs", { tool: "extract", inputs: [upload.filename] }),
  );
  expect((await server.download(job.outputs[0])).content.toString()).toBe("inside");
});

test.each([
  ["/get", "application/zip", "attachment; filename*=UTF-8''%C5%BDofie.zip", "Žofie.zip"],
  ["/get", "application/zip", 'attachment; filename="../up.zip"', ".._up.zip"],
  ["/export", "application/zip; x=1", "broken;;", "export.zip"],
  ["/100%.zip", "application/zip", "inline", "100%.zip"],
  ["/", "application/x-unheard-of", "inline", "file"],
])("%s as %s with %s is named %s", async (path, type, disposition, name) => {
  const { origin } = await startSite(ALLOWED, { [path]: content(type, zip, { "content-disposition": disposition }) });
  expect((await fetchIn(origin + path)).name).toBe(name);
});

test("credentials in an address go to its own origin only", async () => {
  const seen: unknown[] = [];
  const other = await startSite(ALLOWED, {
    "/": (request, response) => response.end(String(seen.push(request.headers.authorization))),
  });
  const { port } = await startSite(ALLOWED, {
    "/": (request, response) => seen.push(request.headers.authorization) && redirect(other.origin)(request, response),
  });
  await fetchIn(`http://ann:p%40ss@${ALLOWED}:${port}/`);
  expect(seen).toEqual([`Basic ${btoa("ann:p@ss")}`, undefined]);
});

test("a private address is never connected to: by number, by name or through a redirect", async () => {
  const inside = await startSite(FORBIDDEN, {});
  const byName = `http://localhost:${inside.port}/`;
  const routes = {
    "/number": redirect(inside.origin),
    "/name": redirect(byName),
    "/file": redirect("file:///none.txt"),
  };
  const { origin } = await startSite(ALLOWED, routes);
  for (const url of [inside.origin, byName, "file:///none.txt", ...Object.keys(routes).map((path) => origin + path)]) {
    expect((await refusal(fetchIn(url))).code, url).toBe("url_not_allowed");
  }
  expect(inside.connections).toBe(0);
});

test("each failure names its cause", async () => {
  const site = await startSite(ALLOWED, {
    "/closed": answer(403),
    "/loop": redirect("/loop"),
    "/cut": (_, response) => response.writeHead(200, { "content-length": 999 }).write("part", () => response.destroy()),
  });
  const reasonFor = async (url: string) => {
    const { code, params } = await refusal(fetchIn(url));
    return [code, params?.status ?? params?.reason];
  };
  expect(await reasonFor(`${site.origin}/missing`)).toEqual(["fetch_failed", 404]);
  expect(await reasonFor(`${site.origin}/closed`)).toEqual(["fetch_failed", 403]);
  expect(await reasonFor(`${site.origin}/loop`)).toEqual(["fetch_failed", "redirects"]);
  expect(await reasonFor(`${site.origin}/cut`)).toEqual(["fetch_failed", "broken"]);
  expect(await reasonFor(site.origin.replace("http", "https"))).toEqual(["fetch_failed", "insecure"]);
  expect(await reasonFor("just words")).toEqual(["invalid_request", undefined]);
  const stopped = await startSite(ALLOWED, {});
  stopped.stop();
  expect(await reasonFor(stopped.origin)).toEqual(["fetch_failed", "refused"]);
});

test("a file past the limit is refused and let go, whether it is announced, endless or compressed", async () => {
  let open = 0;
  const { origin } = await startSite(ALLOWED, {
    "/announced": (_, response) => {
      open += 1;
      response
        .on("close", () => (open -= 1))
        .writeHead(200, { "content-length": 10 ** 9 })
        .flushHeaders();
    },
    "/endless": (_, response) => {
      open += 1;
      const pour = () => response.write(Buffer.alloc(200_000));
      response.on("close", () => (open -= 1)).on("drain", pour);
      pour();
    },
    "/compressed": content("text/plain", gzipSync(Buffer.alloc(1_000_000)), { "content-encoding": "gzip" }),
  });
  for (const path of ["/announced", "/endless", "/compressed"]) {
    expect((await refusal(fetchIn(origin + path))).code, path).toBe("limit_exceeded");
  }
  await expect.poll(() => open).toBe(0);
});
