import { readFile } from "node:fs/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { useServer } from "../../../test/harness.ts";
import { ffmpeg } from "../../../test/media.ts";
import { program } from "../../../test/programs.ts";
import { videoSteps } from "./video-steps.ts";

const server = useServer();
const NOISE = "-f lavfi -i anoisesrc=seed=1:d=";
const described = (path: string) => program(["ffprobe", "-v", "error", "-show_format", "-show_streams", path]);
const within = (limit: number) => (size: number) => size > 0.7 * limit && size <= limit;

test("a video is made smaller by level, or fitted to a size, with its sound and without its location", async () => {
  const flags = "-ac 2 -crf 8 -preset ultrafast -pix_fmt yuv420p -metadata location=+51.5-000.1/";
  const video = await ffmpeg("walk.mp4", "-f lavfi -i testsrc2=s=480x400:d=2:r=10", `${NOISE}2`, flags);
  const level = await server.run("compress", [video]);
  expect([level.name, level.warnings]).toEqual(["walk.mp4", []]);
  expect(level.content.length).toBeLessThan((await readFile(video)).length / 2);
  expect(await described(level.path)).toMatch(/width=480.*channels=2/s);
  expect(await described(level.path)).not.toContain("+51.5");

  const fitted = await server.run("compress", [video], { max_bytes: 30_000 });
  expect(fitted.content.length).toSatisfy(within(30_000));
  expect(fitted.warnings).toEqual(["video_scaled_down", "sound_made_mono"]);

  const missed = await server.run("compress", [video], { max_bytes: 1000 });
  expect(missed.warnings).toEqual(["target_size_missed"]);
  expect(await described(missed.path)).toContain("width=480");
});

test("sound is fitted to a size, a lossless format becomes MP3, and nothing grows", async () => {
  const wave = await ffmpeg("talk.wav", `${NOISE}6 -ac 2`);
  const fitted = await server.run("compress", [wave], { max_bytes: 100_000 });
  expect([fitted.name, fitted.warnings]).toEqual(["talk.mp3", ["lossless_lost", "format_changed"]]);
  expect(fitted.content.length).toSatisfy(within(100_000));

  const speech = await server.run("compress", [fitted.path], { max_bytes: 20_000 });
  expect(speech.content.length).toSatisfy(within(20_000));
  expect(speech.warnings).toEqual(["sound_made_mono"]);

  const again = await server.run("compress", [speech.path], { level: "low" });
  expect([again.content, again.warnings]).toEqual([speech.content, ["already_compact"]]);
});

test("a video's steps rise from the floor to the full frame, and never enlarge it", () => {
  const side = fc.integer({ min: 16, max: 8000 });
  const property = fc.property(side, side, fc.integer({ min: 1, max: 100 }), (width, height, quality) => {
    const steps = videoSteps({ width, height }, { shortSide: 240, quality: 10 }, quality);
    expect(steps.at(-1)).toEqual({ width, height, quality });
    expect(steps[0].quality).toBe(Math.min(10, quality));
    expect(Math.min(steps[0].width, steps[0].height)).toBe(Math.min(240, width, height));
    const rises = steps
      .slice(1)
      .every((step, at) => step.width >= steps[at].width && step.quality >= steps[at].quality);
    expect(rises).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
