import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { refusal } from "../../apps/server/test/harness.ts";
import {
  checksum,
  dolbyVision,
  ffmpeg,
  HLG,
  halves,
  listen,
  probe,
  saved,
  TONE,
  watch,
} from "../../apps/server/test/media.ts";
import { inEachBrowser } from "./support/backends.ts";

const H264 = "-c:v libx264 -pix_fmt yuv420p";
const NOISE = "-f lavfi -i anoisesrc=d=1:r=44100:seed=1 -ac 2";
const TAGS = { title: "Žofie’s song", artist: "The Ants", date: "2011", composer: "Bee" };
const TAGGED = Object.entries(TAGS).flatMap(([name, value]) => ["-metadata", `${name}=${value}`]);
const LOCATION = "-metadata location=+48.8584+002.2945/ -metadata title=Harbour";

const film = await ffmpeg("film.mov", halves("320x240", 2, 25), TONE.replace("d=1", "d=2"), H264, "-c:a aac");
const chapters = await saved("chapters.txt", ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=1\ntitle=One\n");
const lines = await saved("lines.srt", "1\n00:00:00,000 --> 00:00:01,000\nHello\n");
const cover = await ffmpeg("cover.png", halves(), "-frames:v 1");
const [phone, mkv, subtitled, withChapters, interlaced, deep, plain, song, high] = await Promise.all([
  ffmpeg("phone.mov", ["-i", film], "-c copy -metadata:s:v rotate=90", LOCATION),
  ffmpeg("film.mkv", ["-i", film], "-c copy"),
  ffmpeg("subtitled.mkv", ["-i", film, "-i", lines], "-c copy"),
  ffmpeg("chapters.mp4", ["-i", film, "-i", chapters], "-map_chapters 1 -c copy"),
  ffmpeg("interlaced.mkv", halves("320x240"), H264, "-flags +ildct+ilme"),
  ffmpeg("deep.wav", NOISE, "-c:a pcm_s24le"),
  ffmpeg("plain.flac", NOISE, "-sample_fmt s16"),
  ffmpeg("song.flac", TONE, ["-i", cover], "-map 0 -map 1 -c:v copy -disposition:v attached_pic", TAGGED),
  ffmpeg("high.wav", "-f lavfi -i sine=f=15000:d=1:r=48000"),
]);
const RARE_TAGS = {
  replaygain_track_gain: "-3.20 dB",
  musicbrainz_albumid: "0d1a2f3c",
  musicbrainz_trackid: "9e8d7c6b",
  compilation: "1",
  artistsort: "Ants, The",
  rating: "80",
  website: "https://ants.example/",
  mood: "calm",
  mine: "Žofie",
};
const RARELY_TAGGED = Object.entries(RARE_TAGS).flatMap(([name, value]) => ["-metadata", `${name}=${value}`]);
const rare = await ffmpeg("rare.flac", TONE, RARELY_TAGGED);
// FFmpeg writes neither a list of values nor a list of people, so they are patched in.
const listed = await readFile(await ffmpeg("a.mp3", TONE, "-metadata artist=Ann+Bo -metadata TPE3=mix+Cy"), "latin1");
const lists = await saved(
  "lists.mp3",
  Buffer.from(listed.replace("Ann+Bo", "Ann\0Bo").replace("TPE3", "TIPL").replace("mix+Cy", "mix\0Cy"), "latin1"),
);
// Two tags become one that has two values, and the second's header becomes padding.
const atoms = await readFile(await ffmpeg("a.m4a", TONE, "-metadata title=Ann -metadata artist=Bo"));
const [first, second] = ["©nam", "©ART"].map((name) => atoms.indexOf(name, 0, "latin1") - 4);
atoms.writeUInt32BE(atoms.readUInt32BE(first) + atoms.readUInt32BE(second), first);
atoms.write("©ART", first + 4, "latin1");
atoms.write("\0\0\0\x08free", second, "latin1");
const duet = await saved("duet.m4a", atoms);
const cue = Buffer.from(`cue \x1c\0\0\0\x01\0\0\0\x01${"\0".repeat(7)}data${"\0".repeat(12)}`);
const markers = Buffer.concat([await readFile(high), cue]);
markers.writeUInt32LE(markers.length - 8, 4);
const [marked, twoCameras, dolbyOnly, dolbyPhone] = await Promise.all([
  saved("marked.wav", markers),
  ffmpeg("cameras.mkv", ["-i", film], "-map 0:v -map 0 -c copy"),
  dolbyVision(),
  dolbyVision(HLG),
]);
const whole = await readFile(mkv);
const cutOff = await saved("cut.mkv", whole.subarray(0, whole.length / 2));

const cutFlac = await saved("cut.flac", (await readFile(plain)).subarray(0, 30_000));

inEachBrowser(({ host, onBoth, onDevice, inspect }) => {
  const convert = (path: string, to: string, options = {}) => onBoth("convert", [path], { to, ...options });

  test("a phone's video is repacked upright and unchanged, without its location", async () => {
    const { device, server } = await convert(phone, "mp4");
    expect(await checksum(device.path, "v")).toBe(await checksum(phone, "v"));
    expect(await watch(device.path)).toEqual(await watch(server.path));
    expect((await probe(device.path)).tags.title).toBe("Harbour");
    expect(await readFile(phone, "latin1")).toContain("+48.8584");
    expect(device.content.toString("latin1")).not.toMatch(/48\.8584|loci/);
    expect(device.content.indexOf("moov")).toBeLessThan(device.content.indexOf("mdat"));
  });

  test.for([
    [film, "mkv"],
    [mkv, "mov"],
  ])("repacking keeps every frame and the sound (%#)", async ([path, to]) => {
    const { device } = await convert(path, to);
    expect(await checksum(device.path, "v")).toBe(await checksum(film, "v"));
    expect((await listen(device.path)).pitch).toBeCloseTo(440, -1);
  });

  test("a video is trimmed, scaled and encoded in the right colours", async () => {
    const { device } = await convert(phone, "webm", { trimStart: 0.5, trimEnd: 1.5, height: 160 });
    expect(new Set(await watch(device.path))).toEqual(new Set(await watch(phone)));
    expect(await listen(device.path)).toEqual({ seconds: expect.closeTo(1, 1), pitch: expect.closeTo(440, -1) });
  });

  test("the sound is taken from a video", async () => {
    for (const to of ["m4a", "mp3"]) {
      const { seconds, pitch } = await listen((await convert(film, to)).device.path);
      expect([seconds, pitch]).toEqual([expect.closeTo(2, 1), expect.closeTo(440, -1)]);
    }
  });

  test.for(["mp3", "m4a", "ogg", "opus"])("a song keeps its tags and its cover as %s", async (to) => {
    const { device } = await convert(song, to);
    expect(await probe(device.path)).toMatchObject({ tags: TAGS, cover: { codec_name: "png" } });
    expect((await listen(device.path)).pitch).toBeCloseTo(440, -1);
  });

  test("rare tags pass through M4A and MP3, in the fields where a server finds them", async () => {
    const m4a = await convert(rare, "m4a");
    expect((await probe(m4a.device.path)).tags).toMatchObject({ compilation: "1", "musicbrainz album id": "0d1a2f3c" });
    const mp3 = await convert(m4a.device.path, "mp3");
    const { device, server } = await convert(mp3.device.path, "flac");
    for (const { path } of [device, server]) expect((await probe(path)).tags).toMatchObject(RARE_TAGS);
  });

  test("no encoder starts a Worker of its own, which can freeze Firefox", async () => {
    for (const to of ["m4a", "mp3", "flac"]) await onDevice("convert", [high], { to });
    const encoders = new Set(host().loaded.filter((url) => /(aac|mp3|flac)-encoder/.test(url)));
    expect(encoders.size).toBe(3);
    for (const url of encoders) {
      const code = await readFile(new URL(`../../packages/device/dist${url}`, import.meta.url), "utf8");
      expect(code.match(/new Worker|setInterval/g), url).toBeNull();
    }
  });

  test("each artist of a list is kept, and a tag that is not names the true cause", async () => {
    const { path, codes } = await onDevice("convert", [lists], { to: "m4a" });
    expect((await probe(path)).tags.artist).toBe("Ann; Bo");
    expect(codes).toEqual(["device_tags_lost"]);
    expect((await probe((await convert(duet, "mp3")).device.path)).tags.artist).toBe("Ann; Bo");
  });

  test.for([
    [deep, "flac"],
    [plain, "wav"],
  ])("lossless sound keeps every bit (%#)", async ([path, to]) => {
    expect(await checksum((await convert(path, to)).device.path, "a")).toBe(await checksum(path, "a"));
  });

  test("a tone above the new sample rate's range does not come back as noise", async () => {
    const { device } = await convert(high, "wav", { sampleRate: 16_000 });
    const data = await readFile(await ffmpeg("sound.raw", ["-i", device.path], "-ss 0.1 -t 0.8 -f s16le"));
    expect(Math.max(...new Int16Array(data.buffer, data.byteOffset, data.length / 2))).toBeLessThan(20);
  });

  test("what a server would keep or mend is refused, and is not offered", async () => {
    for (const [path, to] of [
      [subtitled, "mp4"],
      [withChapters, "mkv"],
      [marked, "mp3"],
      [twoCameras, "mp4"],
      [dolbyOnly, "mov"],
      [dolbyOnly, "mp4"],
      [dolbyPhone, "mkv"],
      [dolbyPhone, "mp4"],
      [interlaced, "mp4"],
      [cutOff, "mp4"],
      [cutFlac, "wav"],
    ]) {
      expect(await refusal(onDevice("convert", [path], { to }))).toMatchObject({ params: { reason: "device" } });
      expect((await inspect(path)).targets).not.toContain(to);
    }
    expect((await inspect(subtitled)).targets).toContain("mp3");
    expect((await inspect(dolbyPhone)).targets).toContain("mov");
  });
});
