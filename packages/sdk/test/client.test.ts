import { createReadStream } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { useServer } from "../../../apps/server/test/harness.ts";
import { CHUNK_BYTES } from "../src/cloud/adapter.ts";
import { conversionMessage, createClient, type Progress, type ResultFile } from "../src/node.ts";
import { startDrives, TOKEN } from "./support/drives.ts";
import { bytesOf, digest, folder, noise, pictureOf, png, pngBytes } from "./support/files.ts";
import { startProxy } from "./support/proxy.ts";
import { reply, serve } from "./support/serve.ts";

const server = useServer();
const connect = () => createClient({ baseUrl: server.url });

test("converts with options and reports its phases in order", async () => {
  const progress: Progress[] = [];
  const onProgress = (one: Progress) => progress.push(one);
  const { files, warnings } = await connect().convert(await png("Straße 1.png"), {
    to: "webp",
    width: 20,
    keepMetadata: true,
    onProgress,
  });
  expect(warnings).toEqual([]);
  expect(await pictureOf(files[0])).toMatchObject({ format: "webp", width: 20, height: 15 });
  const file = await files[0]?.file();
  expect([file?.name, file?.type, file?.size]).toEqual(["Straße 1.webp", "image/webp", files[0]?.size]);
  expect(progress.map(({ phase }) => phase).join(" ")).toMatch(/^(uploading )+queued( queued| running)*$/);
  expect(progress).toContainEqual({ phase: "uploading", fraction: 1 });
});

test("describes an upload, the formats and the settings in camelCase", async () => {
  const client = connect();
  const upload = await client.upload(await png());
  expect(upload).toMatchObject({ name: "photo.png", detectedType: "image/png", format: "png", problem: null });
  expect(upload.options.webp).toContain("keepMetadata");
  expect((await fetch(upload.previewUrl ?? "")).headers.get("content-type")).toBe("image/jpeg");
  expect((await client.formats()).options.tools.convert?.map(({ name }) => name)).toContain("keepMetadata");
  expect((await client.config()).limits.retentionSeconds).toBe(3600);
  expect(await client.stats()).toEqual({ totalConversions: expect.any(Number), totalTb: expect.any(Number) });
  expect((await client.upload(new Blob())).problem?.code).toBe("empty_file");
});

test("a refusal carries the server's code, and leaves no upload behind", async () => {
  const proxy = await startProxy(server.url);
  const error = await createClient({ baseUrl: proxy.url })
    .convert(await png(), { to: "mp3" })
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "FilewrightError", code: "unsupported_conversion" });
  expect(conversionMessage(error)).toMatch(/^This file type or conversion is not supported\./);
  await expect.poll(() => proxy.requests(/^DELETE \/api\/upload/)).toHaveLength(1);
});

test("a baseUrl that ends in /api is named as the cause", async () => {
  const client = createClient({ baseUrl: `${server.url}/api` });
  await expect(client.formats()).rejects.toMatchObject({ code: "wrong_base_url" });
  await expect(client.convert(await png(), { to: "webp" })).rejects.toMatchObject({ code: "wrong_base_url" });
});

test("a result is the next job's input with no transfer between", async () => {
  const proxy = await startProxy(server.url);
  const client = createClient({ baseUrl: proxy.url });
  const first = await client.convert(await png(), { to: "webp" });
  const second = await client.convert(first.files[0] as ResultFile, { to: "jpeg" });
  expect(proxy.requests(/upload|download/)).toHaveLength(1);
  expect(await pictureOf(second.files[0])).toMatchObject({ format: "jpeg", width: 40 });
});

test("each tool's method sends its tool, inputs and options", async () => {
  const sent: unknown[] = [];
  const client = createClient({
    baseUrl: server.url,
    async fetch(request) {
      sent.push(await (request as Request).json());
      return Response.json({ error: "Recorded.", code: "forbidden" }, { status: 403 });
    },
  });
  const file = await connect().upload(await png());
  const url = "https://example.com/";
  const calls = [
    () => client.compress(file, { maxBytes: 9 }),
    () => client.ocr(file, { languages: ["deu"], password: "" }),
    () => client.merge([file, file], { pages: ["1", ""] }),
    () => client.transcribe(file, { format: "srt", keepInputs: true }),
    () => client.capture(url, { fullPage: false, webhookUrl: url }),
    () => client.youtubeTranscript(url),
    () => client.youtubeDownload(url, { height: 720 }),
  ];
  for (const call of calls) await expect(call()).rejects.toThrow("Recorded.");
  expect(sent).toEqual([
    { tool: "compress", inputs: [file.id], options: { max_bytes: 9 } },
    { tool: "ocr", inputs: [file.id], options: { languages: ["deu"] } },
    { tool: "merge", inputs: [file.id, file.id], options: { pages: ["1", ""] } },
    { tool: "transcribe", inputs: [file.id], options: { format: "srt" }, keep_inputs: true },
    { tool: "capture", inputs: [], options: { url, full_page: false }, webhook_url: url },
    { tool: "youtube-transcript", inputs: [], options: { url } },
    { tool: "youtube-download", inputs: [], options: { url, height: 720 } },
  ]);
});

describe("in Node", () => {
  test("takes a path, a stream, a web stream and bytes", async () => {
    const client = connect();
    const [path, bytes] = [join(folder(), "scan.png"), await pngBytes()];
    await writeFile(path, bytes);
    const sources = [path, createReadStream(path), { content: new Blob([bytes]).stream(), name: "web.png" }, bytes];
    const uploads = await Promise.all(sources.map((source) => client.upload(source)));
    expect(uploads.map(({ name }) => name)).toEqual(["scan.png", "scan.png", "web.png", "file"]);
    for (const upload of uploads) expect(upload).toMatchObject({ format: "png", size: bytes.length });
  });

  test("names what cannot be read, and never sends a used stream as an empty file", async () => {
    const client = connect();
    await expect(client.upload(join(folder(), "none.png"))).rejects.toThrow(/"none.png" cannot be read: ENOENT/);
    await expect(client.upload(folder())).rejects.toThrow("it is a folder");
    async function* breaking() {
      yield Buffer.from("start");
      throw new Error("the disk went away");
    }
    await expect(client.upload(breaking())).rejects.toThrow("cannot be read: the disk went away");
    const stream = Readable.from([Buffer.from("once")]);
    await client.upload(stream);
    await expect(client.upload(stream)).rejects.toThrow("the stream has been used");
  });

  test("saves to a file or a folder, and replaces only a file that is named", async () => {
    const client = connect();
    const { files, jobId } = await client.convert(await png(), { to: "webp" });
    const [result, out] = [files[0] as ResultFile, folder()];
    await result.save(out);
    await expect(result.save(out)).rejects.toThrow("photo.webp exists");
    await result.save(join(out, "photo.webp"));
    await result.save(join(out, "new/"));
    expect((await sharp(await readFile(join(out, "new/photo.webp"))).metadata()).format).toBe("webp");

    await client.jobs.delete(jobId);
    await expect(result.save(join(out, "late.webp"))).rejects.toMatchObject({
      message: "Error downloading file. Please try again.",
      cause: { code: "not_found" },
    });
    expect(await readdir(out)).toEqual(["new", "photo.webp"]);
  });

  test("a download that breaks off leaves no file", async () => {
    const proxy = await startProxy(server.url);
    const { files } = await createClient({ baseUrl: proxy.url }).convert(await png(), { to: "webp" });
    proxy.on(/download/, (request, response) =>
      response.writeHead(200, { "content-length": 100 }).write("half", () => request.socket.end()),
    );
    const out = folder();
    await expect(files[0]?.save(out)).rejects.toMatchObject({ code: "download_failed" });
    expect(await readdir(out)).toEqual([]);
  });
});

test("several results become one ZIP, and a large one reaches a drive by ranges", async () => {
  const [drives, proxy] = [await startDrives(), await startProxy(server.url)];
  const client = createClient({ baseUrl: proxy.url, cloud: { getToken: () => TOKEN, rewriteUrl: drives.rewriteUrl } });
  const large = await client.archive([new File([noise(CHUNK_BYTES + 5)], "noise.bin")], { format: "tar" });
  const small = await client.convert(await png(), { to: "webp" });
  await (await client.cloud()).export("dropbox", large.files);
  expect(proxy.requests(/download/).map(({ headers }) => headers.range?.split("-")[0])).toEqual([
    "bytes=0",
    `bytes=${CHUNK_BYTES}`,
  ]);
  expect([...drives.saved.values()].map(digest)).toEqual([digest(await bytesOf(large.files[0]))]);

  const zip = await client.bundle([...small.files, ...small.files], { name: "all.zip" });
  expect(zip.name).toBe("all.zip");
  expect((await client.extract(zip)).files.map(({ name }) => name)).toContain("photo.webp");
});

describe("a file from a URL", () => {
  test("is named after the last segment", async () => {
    const site = await serve((_, response) => response.end("text"));
    const names = ["/a/my%20notes.txt?v=1#top", "/", "/100%.txt"].map(
      async (path) => (await connect().fromUrl(site + path)).name,
    );
    expect(await Promise.all(names)).toEqual(["my notes.txt", "file", "100%.txt"]);
  });

  test("has a message for each way to fail", async () => {
    const site = await serve((request, response) => {
      if (request.url === "/gone") reply(response, 404);
      else response.writeHead(200, { "content-length": 100 }).write("half", () => request.socket.end());
    });
    const client = connect();
    await expect(client.fromUrl(`${site}/gone`)).rejects.toThrow("Failed to fetch file from URL");
    await expect(client.fromUrl(`${site}/cut`)).rejects.toThrow("Failed to download file from URL");
    for (const bad of ["notes.txt", "data:,x"]) await expect(client.fromUrl(bad)).rejects.toThrow("starts with http");
  });
});
