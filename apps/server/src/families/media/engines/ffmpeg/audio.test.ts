import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { refusal, useServer } from "../../../../../test/harness.ts";
import { checksum, ffmpeg, halves, listen, probe, TONE } from "../../../../../test/media.ts";

const server = useServer();

const TITLE = "Été = 東京; #1";
const noise = (seconds: number) => `-f lavfi -i anoisesrc=d=${seconds}:seed=1`;

async function taggedSong() {
  const cover = await ffmpeg("cover.jpg", "-f lavfi -i testsrc=s=80x60 -frames:v 1");
  const tags = ["-metadata", `title=${TITLE}`, "-metadata", "artist=Zoë"];
  return ffmpeg("song.mp3", TONE, ["-i", cover], "-map 0 -map 1 -c:v copy", tags);
}

describe("tags and cover art", () => {
  const song = taggedSong();

  test.each(["flac", "m4a", "opus", "aiff", "mka"])("reach %s and come back, even when trimmed", async (target) => {
    const there = await server.convert(await song, target);
    const back = await server.convert(there.path, "mp3", { trim_start: 0.4 });
    expect(await probe(back.path)).toMatchObject({
      tags: { title: TITLE, artist: "Zoë" },
      cover: { width: 80 },
      video: [],
    });
    expect((await listen(back.path)).seconds).toBeCloseTo(0.6, 1);
    expect(there.warnings).toEqual([]);
  });

  test("are reported where the target has no place for them", async () => {
    expect((await server.convert(await song, "aac")).warnings).toEqual(["cover_art_lost", "audio_tags_lost"]);
  });
});

describe("lossless sound", () => {
  const master = ffmpeg("master.wav", noise(0.3), "-ar 96000 -c:a pcm_s24le");

  test.each(["flac", "alac", "aiff", "wv", "mka"])("keeps every sample through %s", async (target) => {
    const there = await server.convert(await master, target);
    const back = await server.convert(there.path, "wav");
    expect(await checksum(back.path, "a")).toBe(await checksum(await master, "a"));
    expect([...there.warnings, ...back.warnings]).toEqual([]);
  });

  test("says when it is compressed or loses bits", async () => {
    expect((await server.upload(await master)).losses.mp3).toEqual(["lossless_lost"]);
    const float = await ffmpeg("a.wav", TONE, "-c:a pcm_f32le");
    expect((await server.convert(float, "flac")).warnings).toEqual(["sample_depth_reduced"]);
  });
});

test("surround sound reaches Opus, and is mixed down for MP3", async () => {
  const source = await ffmpeg("a.ac3", TONE, "-af aformat=cl=5.1(side)");
  expect((await probe((await server.convert(source, "opus")).path)).audio).toMatchObject([{ channels: 6 }]);
  const { path, warnings } = await server.convert(source, "mp3");
  expect((await probe(path)).audio).toMatchObject([{ channels: 2 }]);
  expect(warnings).toEqual(["channels_reduced"]);
});

test("a recorder's ten channels are all heard in the mix", async () => {
  const source = await ffmpeg("a.wav", "-f lavfi -i aevalsrc=0|0|0|0|0|0|0|0|0|sin(2*PI*440*t):d=1");
  expect((await listen((await server.convert(source, "mp3")).path)).pitch).toBeCloseTo(440, -1);
});

test("bitrate, sample rate and channels are followed, or adjusted with a warning", async () => {
  const source = await ffmpeg("a.ogg", TONE);
  const { path } = await server.convert(source, "mp3", { bitrate: 64, sample_rate: 22_050, channels: 2 });
  expect((await probe(path)).audio).toMatchObject([{ bit_rate: "64000", sample_rate: "22050", channels: 2 }]);
  const { job } = await server.convert(source, "mp3", { sample_rate: 96_000 });
  expect(job.warnings).toMatchObject([{ code: "option_adjusted", params: { option: "sample_rate", value: 48_000 } }]);
});

test.each([
  ["aac", ""],
  ["wav", "-c:a adpcm_ms"],
  ["mp3", "-q:a 2 -write_xing 0"],
])("%s whose header misleads about its duration is measured", async (format, flags) => {
  const source = await ffmpeg(`a.${format}`, noise(8), "-af volume=0:enable='lt(t,4)'", flags);
  expect((await server.upload(source)).details.duration).toBeCloseTo(8, 0);
});

test("an Ogg file that ends inside its first page has its true length", async () => {
  const source = await ffmpeg("a.flac", noise(1), "-ar 44100");
  for (const trim_end of [0.25, 0.3]) {
    expect((await listen((await server.convert(source, "ogg", { trim_end })).path)).seconds).toBeCloseTo(trim_end, 1);
  }
});

test("a gap in a video's sound stays a gap in its MP3", async () => {
  const gap = "-af asetpts='PTS+gte(T,0.5)/TB' -c:a aac";
  const { path } = await server.convert(await ffmpeg("a.mp4", halves("64x48", 2), TONE, gap), "mp3");
  expect((await listen(path)).seconds).toBeCloseTo(2, 0.5);
});

test("a WAV file that was written to a pipe is whole", async () => {
  const content = await readFile(await ffmpeg("a.wav", TONE, "-seekable 0"));
  for (const at of [4, content.indexOf("data") + 4]) content.writeUInt32LE(0xffffffff, at);
  expect((await listen((await server.convert({ name: "a.wav", content }, "flac")).path)).seconds).toBe(1);
});

test("the format is read from the content, behind junk too", async () => {
  const content = await readFile(await ffmpeg("a.mp3", TONE, "-id3v2_version 0"));
  expect((await server.upload({ name: "song.WAV", content })).format).toBe("mp3");
  const padded = Buffer.concat([Buffer.alloc(700), content]);
  expect(await server.upload({ name: "song.mp3", content: padded })).toMatchObject({
    targets: expect.arrayContaining(["wav"]),
  });
});

test.each(["mp3", "wav", "flac", "ogg", "m4a", "aiff", "wma"])("a cut-off %s file is damaged", async (format) => {
  const whole = await readFile(await ffmpeg(`a.${format}`, noise(4)));
  const file = { name: `cut.${format}`, content: whole.subarray(0, whole.length * 0.6) };
  expect(await refusal(server.convert(file, "opus"))).toMatchObject({ code: "damaged_file" });
});

test.each(["wav", "mp3"])("%s that lacks only its end is converted, with a warning", async (format) => {
  const whole = await readFile(await ffmpeg(`a.${format}`, noise(20), "-ar 8000"));
  const file = { name: `cut.${format}`, content: whole.subarray(0, whole.length * 0.975) };
  const { path, warnings } = await server.convert(file, "flac");
  expect((await listen(path)).seconds).toSatisfy((seconds) => seconds > 18 && seconds < 19.7);
  expect(warnings).toContain("recording_cut_short");
});

test("AAC in the ADIF layout is refused by that name", async () => {
  const { problem } = await server.upload({ name: "old.aac", content: Buffer.from("ADIF".padEnd(200, "\0")) });
  expect(problem).toMatchObject({ code: "unsupported_conversion", error: expect.stringContaining("ADIF") });
});

test("a file with a hole in it gives no shortened result", async () => {
  const content = await readFile(await ffmpeg("a.m4a", noise(4), "-movflags +faststart"));
  content.fill(0, content.length >> 1);
  expect(await refusal(server.convert({ name: "a.m4a", content }, "wav"))).toMatchObject({ code: "damaged_file" });
});
