import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { ConvertReply, FormatsReply, JobOutput, JobReply, StatsReply } from "@filewright/protocol";
import contentDisposition from "content-disposition";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { refusal, useServer } from "../../test/harness.ts";
import { program } from "../../test/programs.ts";
import { longVideo, SLOW_OPTIONS, smallPicture } from "../../test/samples.ts";

const server = useServer();

async function convertPicture(name?: string) {
  const { filename } = await server.upload(await smallPicture(name));
  const reply = await server.json<ConvertReply>("POST", "/api/convert", { filename, target_format: "JPG" });
  return { filename, route: `/api/download/${reply.converted_file}` };
}

test("upload, convert and download, counted in the statistics", async () => {
  const before = await server.json<StatsReply>("GET", "/api/stats");
  const response = await server.request("GET", (await convertPicture()).route);
  expect(await sharp(await response.arrayBuffer()).metadata()).toMatchObject({ format: "jpeg", width: 40, height: 20 });
  const after = await server.json<StatsReply>("GET", "/api/stats");
  expect(after.total_conversions).toBe(before.total_conversions + 1);
  expect(after.total_tb).toBeGreaterThan(before.total_tb);
});

test("an upload is known by its content, and has a preview", async () => {
  const upload = await server.upload(await smallPicture("notes.docx"));
  expect(upload).toMatchObject({ format: "png", detected_type: "image/png", details: { width: 40 }, preview: true });
  expect(upload.targets).toContain("webp");
  expect(upload.targets).not.toContain("mp3");
  const preview = await server.request("GET", `/api/upload/${upload.filename}/preview`);
  expect((await sharp(await preview.arrayBuffer()).metadata()).format).toBe("jpeg");
});

test.each(["Пример 東京", 'say "hi"; 100% & more', "-v é.v2"])(
  "the download is an attachment named %s",
  async (stem) => {
    const { headers } = await server.request("GET", (await convertPicture(`${stem}.png`)).route);
    const { type, parameters } = contentDisposition.parse(headers.get("content-disposition") ?? "");
    expect([type, parameters.filename]).toEqual(["attachment", `${stem}.jpg`]);
    expect(headers.get("content-security-policy")).toContain("sandbox");
  },
);

test("a download can be asked for in ranges", async () => {
  const { route } = await convertPicture();
  const whole = Buffer.from(await (await server.request("GET", route)).arrayBuffer());
  const part = await server.withHeaders({ range: "bytes=10-19" }).request("GET", route);
  expect([part.status, Buffer.from(await part.arrayBuffer())]).toEqual([206, whole.subarray(10, 20)]);
  expect((await server.request("HEAD", route)).headers.get("content-length")).toBe(String(whole.length));
  expect((await refusal(server.withHeaders({ range: "bytes=999999-" }).request("GET", route))).status).toBe(416);
});

test("results of one name go into one ZIP under different names", async () => {
  const picture = await smallPicture();
  const files = [(await server.convert(picture, "webp")).file, (await server.convert(picture, "webp")).file];
  const zip = await server.download(await server.json<JobOutput>("POST", "/api/bundles", { files }));
  expect(await program(["bsdtar", "-tf", zip.path])).toBe("photo.webp\nphoto (2).webp\n");
});

test("a result can be the next job's input", async () => {
  const first = await server.convert(await smallPicture(), "webp");
  const request = { tool: "convert", inputs: [first.file], options: { target_format: "gif" } };
  const { outputs } = await server.finish(await server.json<JobReply>("POST", "/api/jobs", request));
  expect(outputs.map(({ name }) => name)).toEqual(["photo.gif"]);
});

test("a file that is in the target's format already comes back as it is", async () => {
  const { name, content, warnings } = await server.convert({ name: "Notes.TXT", content: "Grüße\r\n" }, "txt", {
    width: 9,
  });
  expect([name, content.toString(), warnings]).toEqual(["Notes.txt", "Grüße\r\n", ["option_ignored"]]);
});

test("at least 200 proved formats are listed", async () => {
  const { formats } = await server.json<FormatsReply>("GET", "/api/formats");
  expect(formats.filter(({ unproved }) => !unproved).length).toBeGreaterThanOrEqual(200);
});

test("a long job shows progress, and cancelling ends its programs and leaves no folder", async () => {
  const { id } = await server.start("convert", [await longVideo()], SLOW_OPTIONS);
  await expect
    .poll(async () => (await server.json<JobReply>("GET", `/api/jobs/${id}`)).progress ?? 0)
    .toBeGreaterThan(0);
  expect((await server.json<JobReply>("POST", `/api/jobs/${id}/cancel`)).status).toBe("cancelled");
  const work = join(server.running.service.settings.FILEWRIGHT_DATA_DIR, "work");
  await expect.poll(async () => (await readdir(work)).filter((name) => name.startsWith("job-"))).toEqual([]);
  expect(await program(["ps", "-eww", "-o", "args"])).not.toContain(`${work}/job-`);
});

describe("bad input", () => {
  test.each([
    ["an empty file", "a.png", () => "", "empty_file"],
    ["a cut-off file", "a.png", (whole: Buffer) => whole.subarray(0, 60), "damaged_file"],
    ["an unknown file", "a.xyz", () => Buffer.from([0, 159, 146, 150, 0, 1, 254, 7]), "unsupported_conversion"],
  ])("%s is uploaded, and then refused", async (_, name, spoil, code) => {
    const content = spoil((await smallPicture()).content);
    expect((await refusal(server.convert({ name, content }, "jpeg"))).code).toBe(code);
  });

  test.each([
    ["mp3", {}, "unsupported_conversion", "PNG to MP3 is unsupported"],
    ["nonsense", {}, "unsupported_conversion", "unsupported"],
    ["jpeg", { quality: 900 }, "invalid_request", "“quality” must be a whole number from 1 to 100"],
    ["jpeg", { qualty: 9 }, "invalid_request", "no option “qualty”"],
  ])("to %s with %o is refused, and the upload is kept", async (target_format, options, code, cause) => {
    const { filename } = await server.upload(await smallPicture());
    const reply = await refusal(server.json("POST", "/api/convert", { filename, target_format, options }));
    expect(reply).toMatchObject({ code, error: expect.stringContaining(cause) });
    expect(await server.json("POST", "/api/convert", { filename, target_format: "gif" })).toHaveProperty(
      "converted_file",
    );
  });

  test("an id is never a path, and an upload is never served back", async () => {
    const { filename } = await server.upload(await smallPicture());
    const asPath = { filename: "../filewright.db", target_format: "pdf" };
    expect((await refusal(server.json("POST", "/api/convert", asPath))).code).toBe("invalid_request");
    expect((await refusal(server.request("GET", "/api/download/..%2Fsecret"))).code).toBe("invalid_request");
    expect((await refusal(server.request("GET", `/api/download/${filename}`))).code).toBe("not_found");
  });

  test("a request that is not a form with a file says what to send", async () => {
    expect((await refusal(server.json("POST", "/api/upload", {}))).error).toContain("multipart/form-data");
    expect((await refusal(server.json("POST", "/api/upload", new FormData()))).error).toContain("“file”");
  });

  test("a job without a target, or not sent as JSON, says what is missing", async () => {
    expect((await refusal(server.convert(await smallPicture(), ""))).error).toContain("“target_format” is required");
    const response = await fetch(`${server.url}/api/jobs`, {
      method: "POST",
      body: new URLSearchParams({ tool: "ocr" }),
    });
    expect(await response.json()).toMatchObject({ error: expect.stringContaining("application/json") });
  });

  test("an option that does not apply is reported", async () => {
    expect((await server.convert(await smallPicture(), "gif", { bitrate: 128 })).warnings).toContain("option_ignored");
  });
});
