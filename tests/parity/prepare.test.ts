import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { makeZip } from "../../apps/server/test/archives/zip.ts";
import { refusal } from "../../apps/server/test/harness.ts";
import { saved } from "../../apps/server/test/media.ts";
import { blinking, look, magick, pageOf, pillow } from "../../apps/server/test/pictures.ts";
import { program, scratchPath } from "../../apps/server/test/programs.ts";
import { inEachBrowser } from "./support/backends.ts";
import { expectAlike, PLACE, pageSizes, scene, tagged } from "./support/pictures.ts";

const SCENE = await scene("scene.png", "900x600", "-attenuate", "0.3", "+noise", "Gaussian");
const PHOTO = await tagged(
  await magick("photo.jpg", SCENE, "-quality", "95"),
  "photo.jpg",
  "-Orientation#=6",
  ...PLACE,
);
const SMALL = await magick("small.png", SCENE, "-resize", "360x");
const HEIC = await tagged(await pillow("small.heic", SMALL, "picture.save(path)"), "small.heic", ...PLACE);
const LOGO = await magick("logo.png", SMALL, "-background", "none", "-vignette", "0x8");
const GIF = await blinking();
const ZIP = await saved("files.zip", makeZip([{ name: "a.txt", data: "ant" }]));
const SOUND = scratchPath("tone.wav");
await program(["ffmpeg", "-f", "lavfi", "-i", "sine=d=1", SOUND]);
const LETTER = await pillow("letter.pdf", SMALL, "picture.resize((306, 396)).save(path, resolution=36)");
const LOCATED = scratchPath("located.pdf");
await program(["python3", "-m", "img2pdf", "-o", LOCATED, PHOTO]);
const NEEDS_SERVER = { code: "unsupported_conversion", params: { reason: "device" } };

inEachBrowser(({ onBoth, onDevice, onServer }) => {
  test("a file that fits keeps its content, and loses its location", async () => {
    const { device, server } = await onBoth("prepare", [PHOTO, HEIC, GIF, ZIP, LETTER], { maxBytes: 2e6, width: 5000 });
    for (const [index, { content }] of device.outputs.entries()) {
      expect(content.equals(server.outputs[index].content)).toBe(true);
      expect(content.includes("Oslo")).toBe(false);
    }
  });

  test("variants are cropped alike, and none is enlarged", async () => {
    const variants = { large: { width: 2000 }, thumb: { width: 64, height: 64, fit: "cover", to: "png" } };
    const crop = { left: 0.25, top: 0, width: 0.5, height: 1 };
    const { device, server } = await onBoth("prepare", [HEIC], { to: "webp", crop, variants });
    expect(device.outputs.map(({ variant }) => variant)).toEqual(["large", "thumb"]);
    for (const [index, { path }] of device.outputs.entries()) await expectAlike(path, server.outputs[index].path, 4);
  });

  test("a size is met by quality, then by pixels, or refused", async () => {
    const { device } = await onBoth("prepare", [PHOTO], { maxBytes: 150_000 });
    expect(device.content.length).toBeGreaterThan(130_000);
    expect(device.content.length).toBeLessThanOrEqual(150_000);
    const job = ["prepare", [PHOTO], { maxBytes: 25_000 }];
    const [scaled, reference] = [await onDevice(...job), await onServer(...job)];
    expect(scaled.codes).toEqual(["picture_scaled_down"]);
    expect(scaled.content.length).toBeLessThanOrEqual(25_000);
    expect((await look(scaled.path)).width).toBeGreaterThan(0.9 * (await look(reference.path)).width);
    const refused = await refusal(onDevice("prepare", [PHOTO], { maxBytes: 1000 }));
    expect(refused).toMatchObject({ code: "limit_exceeded", params: { reason: "cannot_fit", name: "photo.jpg" } });
  });

  test("a PNG gets a palette that keeps its transparency", async () => {
    for (const job of [
      ["prepare", [LOGO], { maxBytes: 80_000 }],
      ["compress", [LOGO]],
    ]) {
      const { device } = await onBoth(...job);
      expect(device.content.length).toBeLessThanOrEqual(80_000);
      await expectAlike(device.path, LOGO, 5);
      const { at } = await look(device.path);
      expect([at(0, 0)[3], at(0.5, 0.5)[3]]).toEqual([0, 255]);
    }
  });

  test("a compressed photo is as small as the server's, and says when it misses a size", async () => {
    const { device, server } = await onBoth("compress", [PHOTO]);
    expect(device.content.length).toBeLessThan(1.1 * server.content.length);
    await expectAlike(device.path, server.path, 4);
    expect(device.content.includes("Oslo")).toBe(false);
    expect((await onDevice("compress", [PHOTO], { maxBytes: 300 })).codes).toEqual(["target_size_missed"]);
  });

  test("photos and a PDF are combined on the same pages, within a size", async () => {
    const { device, server } = await onBoth("prepare", [PHOTO, LETTER, HEIC], { combine: true, maxBytes: 120_000 });
    expect(device.content.length).toBeLessThanOrEqual(120_000);
    expect(await pageSizes(device.path)).toEqual(await pageSizes(server.path));
    for (const page of [1, 3]) await expectAlike(await pageOf(device.path, page), await pageOf(server.path, page));
    expect(device.content.includes("Oslo")).toBe(false);
  });

  test("a page becomes a picture, and sound is converted, without rules that do not concern it", async () => {
    const { device, server } = await onBoth("prepare", [LETTER], { to: "jpeg", width: 200, rotate: 90 });
    await expectAlike(device.path, server.path, 5);
    expect((await onDevice("prepare", [SOUND], { to: "flac", width: 200 })).codes).toEqual([]);
  });

  test("what only a server can shrink or clean is refused", async () => {
    const jobs = [
      [LOCATED, {}],
      [LETTER, { maxBytes: 2000 }],
      [SOUND, { maxBytes: 2000 }],
      [GIF, { width: 10 }],
    ];
    for (const [path, options] of jobs)
      expect(await refusal(onDevice("prepare", [path], options))).toMatchObject(NEEDS_SERVER);
    const kept = await onDevice("prepare", [LOCATED], { keepMetadata: true });
    expect(kept.content.equals(await readFile(LOCATED))).toBe(true);
  });
});
