import { readFile } from "node:fs/promises";
import { fitInto, type Setting } from "@filewright/protocol/rules/picture/fit-picture";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { card, look, magick, pillow } from "../../../test/pictures.ts";

const server = useServer();

const photo = (name: string, ...flags: string[]) =>
  magick(name, "-seed", "1", "-size", "400x300", "plasma:", "-depth", "8", ...flags);

test.each([
  ["photo.jpg", "98"],
  ["photo.png", "10"],
  ["photo.webp", "98"],
])("each level makes %s smaller than the last, at the same size", async (name, quality) => {
  const source = await photo(name, "-quality", quality);
  let before = (await readFile(source)).length;
  for (const level of ["low", "medium", "high"]) {
    const { content, path } = await server.run("compress", [source], { level });
    expect(content.length, level).toBeLessThan(before);
    expect(await look(path)).toMatchObject({ width: 400, height: 300 });
    before = content.length;
  }
});

test("the light level changes no pixel of a PNG", async () => {
  const source = await photo("photo.png");
  const { path } = await server.run("compress", [source], { level: "low" });
  expect((await look(path)).data.equals((await look(source)).data)).toBe(true);
});

test("partial transparency survives the strong level", async () => {
  const source = await photo("pale.png", "-alpha", "set", "-channel", "A", "-evaluate", "set", "50%");
  const { path } = await server.run("compress", [source], { level: "high" });
  expect((await look(path)).at(0.5, 0.5)[3]).toBeCloseTo(128, -1);
});

test.each([{ level: "low" }, { level: "high" }, { max_bytes: 20_000 }])(
  "an animated PNG keeps its frames with %o",
  async (options) => {
    const source = await pillow(
      "moving.png",
      await photo("photo.png", "-resize", "200x"),
      `turned = picture.convert("RGBA").rotate(45)
picture.convert("RGBA").save(path, save_all=True, append_images=[turned], duration=[200, 500], loop=3, compress_level=0)`,
    );
    const { name, content, path } = await server.run("compress", [source], options);
    expect(name).toBe("moving.png");
    expect(content.length).toBeLessThan(options.max_bytes ?? (await readFile(source)).length);
    const again = await server.convert(path, "webp", { quality: 100 });
    expect(await sharp(again.path).metadata()).toMatchObject({ delay: [200, 500], loop: 3 });
    const cornerAlpha = async (frame: number) => (await look(again.path, frame)).at(0, 0)[3];
    expect([await cornerAlpha(0), await cornerAlpha(1)]).toEqual([255, 0]);
  },
);

test.each(["gif", "webp", "avif"])(
  "an animated %s is made smaller, and keeps its frames and their times",
  async (format) => {
    const source = await pillow(
      `moving.${format}`,
      await photo("photo.png", "-resize", "200x"),
      `frames = [picture.convert("RGB").point(lambda tone: tone + step) for step in (0, 2, 4)]
for index, frame in enumerate(frames): frame.paste("red", (0, 0, 20 + 20 * index, 20))
frames[0].save(path, save_all=True, append_images=frames[1:], duration=[200, 500, 100], loop=0, quality=98)`,
    );
    const { length } = await readFile(source);
    const level = await server.run("compress", [source]);
    expect([level.name, level.warnings]).toEqual([`moving.${format}`, []]);
    expect(level.content.length).toBeLessThan(length * 0.9);
    const fitted = await server.run("compress", [source], { max_bytes: Math.round(length * 0.4) });
    expect(fitted.content.length).toBeLessThanOrEqual(length * 0.4);
    const again = await server.convert(fitted.path, "webp", { quality: 100 });
    expect(await sharp(again.path).metadata()).toMatchObject({ delay: [200, 500, 100] });
  },
);

test("a picture that cannot be bettered comes back as it was", async () => {
  const source = await card("tiny.png", "-sample", "2x2!", "-strip", "-type", "Palette");
  const { content } = await server.run("compress", [source]);
  expect(content.length).toBeLessThanOrEqual((await readFile(source)).length);
});

test("a target size is met by quality, then by scale, which is reported", async () => {
  const source = await photo("photo.jpg", "-quality", "98");
  const loose = await server.run("compress", [source], { max_bytes: 20_000 });
  expect(loose.content.length).toSatisfy((size) => size > 17_000 && size <= 20_000);
  expect(loose.warnings).toEqual([]);
  const tight = await server.run("compress", [source], { max_bytes: 3000 });
  expect(tight.content.length).toBeLessThanOrEqual(3000);
  expect(tight.warnings).toEqual(["picture_scaled_down"]);
});

test("a photo full of fine detail is not taken for text", async () => {
  const twigs = await magick(
    "twigs.jpg",
    "-seed",
    "1",
    "-size",
    "600x400",
    "xc:",
    "+noise",
    "Random",
    "-channel",
    "G",
    "-separate",
    "-threshold",
    "20%",
  );
  expect((await server.run("compress", [twigs], { max_bytes: 8000 })).warnings).toEqual(["picture_scaled_down"]);
});

test("a scan is scaled only as far as it stays readable, and not at all for a size that is out of reach", async () => {
  const lines = Array.from(
    { length: 14 },
    (_, line) => `${line} The harbour master counts ${line * 37} ropes and sails`,
  );
  const text = ["-font", "Liberation-Serif", "-pointsize", "44", "-annotate", "+40+60", lines.join("\n")];
  const scan = await magick("scan.jpg", "-size", "1200x800", "xc:ivory", ...text, "-quality", "95");
  const reached = await server.run("compress", [scan], { max_bytes: 22_000 });
  expect(reached.warnings).toEqual(["picture_scaled_down"]);
  expect((await look(reached.path)).width).toSatisfy((width) => width >= 400 && width < 1200);
  // A thumbnail would be this small.
  const missed = await server.run("compress", [scan], { max_bytes: 4000 });
  expect([(await look(missed.path)).width, missed.warnings]).toEqual([1200, ["target_size_missed"]]);
});

test("the search meets every limit that its smallest picture meets, in a few tries, or else gives that picture", async () => {
  const sides = fc.integer({ min: 1, max: 9000 });
  const property = fc.asyncProperty(sides, sides, fc.integer({ min: 1, max: 1e8 }), async (width, height, limit) => {
    const sizes: number[] = [];
    const attempt = async (setting: Setting) => {
      const size = Math.ceil((((setting.width ?? width) ** 2 * height) / width) * ((setting.quality ?? 0) / 100));
      sizes.push(size);
      return { ...setting, path: "", size };
    };
    const best = await fitInto(
      { limit, picture: { width, height, size: width * height }, measureStrokes: async () => null },
      attempt,
    );
    if (Math.min(...sizes) <= limit) expect(best.size).toBeLessThanOrEqual(limit);
    else expect(best.size).toBe(Math.min(...sizes));
    expect(sizes.length).toBeLessThan(10);
  });
  await fc.assert(property, { seed: 1 });
});
