import { readdir } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { newKey, newToken, newUser } from "../../../test/accounts/users.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { ffmpeg, halves, probe, saved, TONE } from "../../../test/media.ts";
import { drawnPdf, encrypted } from "../../../test/pdf.ts";
import { TURNED_LINES, turnedLines } from "../../../test/pdf-lines.ts";
import { Converter } from "../../tools/convert/converter.ts";

const server = useServer({ FILEWRIGHT_RATE_LIMIT: "1000" });

const open = (file, password?) => server.json("POST", "/api/previews", { file, password });
const openFile = async (file) => open((await server.upload(file)).filename);
const stored = () => readdir(join(server.running.service.settings.FILEWRIGHT_DATA_DIR, "files"));
const left = async () => Number((await server.request("GET", "/api/stats")).headers.get("x-ratelimit-remaining"));

/** Also checks that no browser would run the reply. */
async function get(path, type, api = server) {
  const response = await api.request("GET", `/api/${path}`);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": type,
    "x-content-type-options": "nosniff",
    "content-security-policy": "sandbox; default-src 'none'",
  });
  return Buffer.from(await response.arrayBuffer());
}

async function pageOf({ id }, page, width) {
  const picture = sharp(await get(`previews/${id}/pages/${page}?width=${width}`, "image/jpeg"));
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  return { size: [info.width, info.height], colour: [...data.subarray(0, 3)].map((value) => Math.round(value / 255)) };
}

test("a PDF's pages have the sizes that a viewer shows, and a protected one needs its password each time", async () => {
  const pdf = await drawnPdf(`
for size, turn, colour in (((200, 400), 0, (1, 0, 0)), ((200, 400), 90, (0, 0, 1))):
    page = document.new_page(width=size[0], height=size[1])
    page.draw_rect(page.rect, fill=colour, width=0)
    page.set_rotation(turn)`);
  const preview = await openFile(pdf);
  const pages = [
    { width: 200, height: 400 },
    { width: 400, height: 200 },
  ];
  expect(preview).toMatchObject({ kind: "pages", name: "drawn.pdf", pages });

  const before = await left();
  expect(await pageOf(preview, 1, 100)).toEqual({ size: [100, 200], colour: [1, 0, 0] });
  expect(await pageOf(preview, 2, 1000)).toEqual({ size: [1000, 500], colour: [0, 0, 1] });
  expect(await left()).toBe(before - 1);
  for (const [path, status] of [
    ["pages/3", 404],
    ["pages/0", 400],
    ["pages/1?width=9999", 400],
    ["media", 404],
  ]) {
    expect((await refusal(server.request("GET", `/api/previews/${preview.id}/${path}`))).status, path).toBe(status);
  }

  const { filename } = await server.upload(await encrypted(pdf, "secret"));
  expect((await pageOf(await open(filename, "secret"), 2, 50)).colour).toEqual([0, 0, 1]);
  expect((await refusal(open(filename))).code).toBe("password_required");
  expect((await refusal(open(filename, "guess"))).code).toBe("wrong_password");
});

test("a page's lines come with the places where they are shown", async () => {
  const { id } = await openFile(await turnedLines());
  expect(await server.json("GET", `/api/previews/${id}/pages/1/text`)).toMatchObject({ lines: TURNED_LINES });
  expect((await refusal(server.request("GET", `/api/previews/${id}/pages/2/text`))).status).toBe(404);
});

test("a document is laid out once, for no credits, and what was made goes with it", async () => {
  const user = await newUser(server);
  const visitor = await newToken((await newKey(user)).api);
  const before = await stored();
  const { filename } = await visitor.upload({ name: "note.txt", content: "High water is at noon." });
  const convert = vi.spyOn(Converter.prototype, "convert");
  onTestFinished(() => convert.mockRestore());

  const [preview, again] = await Promise.all([
    visitor.json("POST", "/api/previews", { file: filename }),
    open(filename),
  ]);
  expect(again).toEqual(preview);
  expect((await pageOf(preview, 1, 300)).colour).toEqual([1, 1, 1]);
  expect(convert).toHaveBeenCalledOnce();
  expect(await user.api.json("GET", "/api/account/usage")).toMatchObject({ used: 0 });
  expect(await stored()).toHaveLength(before.length + 2);

  // The PDF is not a result.
  expect((await refusal(server.request("GET", `/api/download/${preview.id}`))).code).toBe("not_found");
  const job = { tool: "archive", inputs: [preview.id] };
  expect((await refusal(server.request("POST", "/api/jobs", job))).code).toBe("not_found");

  await visitor.request("DELETE", `/api/upload/${filename}`);
  expect(await stored()).toEqual(before);
  expect((await refusal(pageOf(preview, 1, 300))).code).toBe("not_found");
});

test("an SVG becomes pixels, and a result has a thumbnail and a preview until its job is deleted", async () => {
  const content = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="20" height="20" fill="red"/></svg>`;
  const drawing = await openFile({ name: "flag.svg", content });
  expect(drawing).toMatchObject({ kind: "picture", pages: [{ width: 40, height: 20 }] });
  const picture = await sharp(await get(`previews/${drawing.id}/media`, "image/webp")).metadata();
  expect(picture).toMatchObject({ format: "webp", width: 160, height: 80, hasAlpha: true });

  const before = await stored();
  const { file, job } = await server.convert({ name: "flag.svg", content }, "png");
  expect((await sharp(await get(`download/${file}/preview`, "image/jpeg")).metadata()).format).toBe("jpeg");
  expect((await open(file)).kind).toBe("picture");
  await server.request("DELETE", `/api/jobs/${job.id}`);
  expect(await stored()).toEqual(before);
});

test("a recording is sent in ranges under a fixed type, or converted if browsers cannot play it", async () => {
  const sound = await openFile(await ffmpeg("tone.wav", TONE));
  const part = await server.withHeaders({ range: "bytes=8-11" }).request("GET", `/api/previews/${sound.id}/media`);
  expect([sound.kind, part.status, part.headers.get("content-type"), await part.text()]).toEqual([
    "audio",
    206,
    "audio/wav",
    "WAVE",
  ]);

  const video = await openFile(await ffmpeg("old.avi", halves("64x48", 70, 2), "-c:v mpeg4"));
  expect(video).toMatchObject({ kind: "video", pages: [{ width: 64, height: 48 }], excerpt: 60 });
  const played = await probe(await saved("played.mp4", await get(`previews/${video.id}/media`, "video/mp4")));
  expect(played).toMatchObject({ video: [{ codec_name: "h264" }], seconds: 60 });
});

test("an unknown file has no look, and a damaged one says so", async () => {
  expect(await openFile({ name: "a.bin", content: new Uint8Array([0, 1, 2, 255]) })).toEqual({
    name: "a.bin",
    kind: "none",
    pages: [],
  });
  expect((await refusal(openFile({ name: "cut.pdf", content: "%PDF-1.7\n1 0 obj" }))).code).toBe("damaged_file");
});
