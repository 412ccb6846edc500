import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { refusal, useServer } from "../../../../../test/harness.ts";
import {
  checksum,
  DOLBY_UNIT,
  dolbyVision,
  ffmpeg,
  HLG,
  halves,
  listen,
  probe,
  saved,
  TONE,
  watch,
} from "../../../../../test/media.ts";
import { program, scratchPath } from "../../../../../test/programs.ts";

const server = useServer();

const CHAPTERS =
  ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=5\ntitle=Début\n[CHAPTER]\nTIMEBASE=1/10\nSTART=5\nEND=10\ntitle=End\n";
const clip = ffmpeg("clip.mkv", halves(), TONE, "-c:a aac");
/** A second of red, then one of green and one of blue. */
const colours = ffmpeg(
  "colours.mp4",
  "-f lavfi -i color=red:s=64x48:r=10:d=3,drawbox=c=lime:t=fill:enable='gte(t,1)',drawbox=c=blue:t=fill:enable='gte(t,2)'",
  "-f lavfi -i sine=d=3",
);

async function fullFilm() {
  const subtitles = await saved("s.srt", "1\n00:00:00,100 --> 00:00:00,600\nПривет\n");
  const inputs = ["-i", subtitles, "-i", await saved("chapters.txt", CHAPTERS), "-attach", subtitles];
  const maps =
    "-map 0 -map 1 -map 1 -map 2 -map_chapters 3 -c:a:0 ac3 -c:a:1 aac -c:s srt -metadata:s:t mimetype=text/plain";
  return ffmpeg("film.mkv", halves(), TONE, inputs, maps, "-metadata:s:a:1 language=deu -metadata:s:s language=rus");
}

describe("by default", () => {
  test("streams that fit are copied, with the index first", async () => {
    const { path, content, warnings } = await server.convert(await clip, "mp4");
    expect(await checksum(path, "v")).toBe(await checksum(await clip, "v"));
    expect(content.indexOf("moov")).toBeLessThan(content.indexOf("mdat"));
    expect(warnings).toEqual([]);
  });

  test("a copy keeps each frame's time, a late track's delay, the languages and the default track", async () => {
    const plain = await ffmpeg("a.mp4", "-f lavfi -i testsrc2=s=64x48:d=1", TONE.replace("48000", "44100"));
    const tracks = "-map 0 -map 1:a -c copy -metadata:s:a:1 language=deu -disposition:a:0 0 -disposition:a:1 default";
    const source = await ffmpeg(
      "a.mkv",
      ["-i", plain, "-itsoffset", "0.5", "-i", plain],
      tracks,
      "-output_ts_offset 7",
    );
    const { path, warnings } = await server.convert(source, "mp4");
    const packets = async (file: string, track: string, field: string) => {
      const shown = ["-select_streams", track, "-show_entries", `packet=${field}`, "-of", "default=nw=1:nk=1"];
      return (await program(["ffprobe", "-v", "error", ...shown, file])).trim().split("\n").map(Number);
    };
    const [before, after] = await Promise.all([source, path].map((file) => packets(file, "v", "pts_time")));
    const start = Math.min(...(await packets(source, "a:0", "pts_time")));
    expect(after).toEqual(before?.map((time) => expect.closeTo(time - start, 2)));
    // Matroska's times are rounded to milliseconds.
    expect(new Set(await packets(path, "a:0", "duration"))).toEqual(new Set([1024]));
    const { audio } = await probe(path);
    expect(audio).toMatchObject([{}, { tags: { language: "deu" }, disposition: { default: 1 } }]);
    expect(Number(audio[1]?.start_time)).toBeCloseTo(0.5, 1);
    expect(warnings).toEqual([]);
  });

  test("an MP4 is H.264 in 4:2:0 with even sides, and AAC in a layout that browsers know", async () => {
    const flags = "-vf scale=65:49 -pix_fmt yuv444p10le -af aformat=cl=5.1(side) -c:a ac3";
    const { video, audio } = await probe(
      (await server.convert(await ffmpeg("a.mkv", halves(), TONE, flags), "mp4")).path,
    );
    expect(video).toMatchObject([{ codec_name: "h264", pix_fmt: "yuv420p", width: 66, height: 50 }]);
    expect(audio).toMatchObject([{ codec_name: "aac", channel_layout: "5.1" }]);
  });

  test("a turned video stays upright, and loses its location", async () => {
    const movie = await readFile(await ffmpeg("a.mov", ["-i", await clip], "-c copy -metadata location=+48.1+011.5/"));
    // No flag sets the track's matrix in both FFmpeg 5 and 7.
    const matrix = movie.lastIndexOf("tkhd", movie.lastIndexOf("vmhd")) + 44;
    for (const [index, value] of [0, -1, 0, 1, 0].entries()) movie.writeInt32BE(value << 16, matrix + 4 * index);
    const source = await saved("a.mov", movie);
    for (const target of ["mp4", "mkv"]) {
      const { path } = await server.convert(source, target);
      expect((await watch(path))[0]).toBe("blue red");
      expect((await probe(path)).tags).not.toHaveProperty("location");
    }
  });

  test("wide pixels become square where players ignore their shape", async () => {
    const { path } = await server.convert(await ffmpeg("a.mp4", halves(), "-vf setsar=2"), "flv");
    expect((await probe(path)).video).toMatchObject([{ width: 128, height: 48 }]);
  });

  test("interlaced H.264 is made progressive", async () => {
    const source = await ffmpeg("a.mts", halves("64x48", 1, 25), "-vf setfield=tff -c:v libx264 -flags +ildct");
    const { path } = await server.convert(source, "mp4");
    expect((await probe(path)).video).toMatchObject([{ field_order: "progressive" }]);
  });

  test("Dolby Vision without an ordinary picture is only copied to MKV", async () => {
    const source = await dolbyVision();
    for (const target of ["webm", "mov", "jpeg"]) {
      expect(await refusal(server.convert(source, target))).toMatchObject({
        code: "unsupported_conversion",
        error: expect.stringContaining("Dolby Vision"),
      });
    }
    expect((await server.convert(source, "mkv")).content.includes(DOLBY_UNIT.subarray(3))).toBe(true);
    const phone = await dolbyVision(HLG);
    expect((await server.convert(phone, "jpeg")).warnings).toContain("hdr_tone_mapped");
  });

  test("HDR is tone-mapped for MP4, and kept in MKV", async () => {
    const tags = "format=yuv420p10le,setparams=color_primaries=bt2020:color_trc=smpte2084:colorspace=bt2020nc";
    // Red in HDR10, but brown where only the tags are changed.
    const source = await ffmpeg("a.mov", `-f lavfi -i color=0x885338:s=64x48:d=0.2 -vf ${tags}`);
    const { path, warnings } = await server.convert(source, "mp4");
    expect((await probe(path)).video).toMatchObject([{ pix_fmt: "yuv420p", color_transfer: "bt709" }]);
    expect((await watch(path))[0]).toBe("red red");
    expect(warnings).toEqual(["hdr_tone_mapped"]);
    expect((await server.convert(source, "mkv")).warnings).toEqual([]);
  });

  test("frames that an edit list hides stay hidden", async () => {
    const source = await ffmpeg("cut.mp4", ["-ss", "2.2", "-i", await colours], "-c copy");
    for (const target of ["mkv", "mov"]) {
      expect(new Set(await watch((await server.convert(source, target)).path))).toEqual(new Set(["blue blue"]));
    }
  });

  test("a browser's recording, which states no duration, is converted whole", async () => {
    const source = await ffmpeg("a.webm", ["-i", await colours], "-c:v libvpx -live 1");
    expect((await server.upload(source)).details.duration).toBeCloseTo(3, 0);
    expect(await watch((await server.convert(source, "mp4")).path)).toHaveLength(30);
  });

  test("a pause on the last frame is kept", async () => {
    const hold = "-c copy -bsf:v setts=duration='if(eq(N\\,9)\\,3/TB\\,DURATION)'";
    const source = await ffmpeg("a.mp4", ["-i", await ffmpeg("a.mp4", halves(), "-bf 0")], hold);
    expect((await probe((await server.convert(source, "webm")).path)).seconds).toBeCloseTo(3.9, 0);
  });

  test("a transparent video is laid on white", async () => {
    const source = await ffmpeg("a.webm", "-f lavfi -i color=black@0:s=64x48:d=0.2,format=yuva420p");
    const { path, warnings } = await server.convert(source, "mp4");
    expect((await watch(path))[0]).toBe("white white");
    expect(warnings).toEqual(["video_transparency_lost"]);
  });
});

describe("tracks", () => {
  const film = fullFilm();

  test.each(["mp4", "webm", "mkv"])("every audio track, the subtitles and the chapters reach %s", async (target) => {
    const { path, warnings } = await server.convert(await film, target);
    const { audio, subtitles, chapters, attachments } = await probe(path);
    expect(audio).toMatchObject([{}, { tags: { language: "deu" } }]);
    expect(subtitles).toMatchObject([{ tags: { language: "rus" } }]);
    expect(chapters).toEqual(["Début", "End"]);
    expect(attachments).toHaveLength(target === "mkv" ? 1 : 0);
    expect(warnings).toEqual([]);
  });

  test.each(["wmv", "wma", "wav", "aiff", "ogv"])("the chapters reach %s", async (target) => {
    expect((await probe((await server.convert(await film, target)).path)).chapters).toEqual(["Début", "End"]);
  });

  test("what a target cannot hold is announced beforehand and reported afterwards", async () => {
    const lost = ["subtitle_tracks_lost", "audio_tracks_lost", "chapters_lost"];
    expect((await server.upload(await film)).losses.flv).toEqual(lost);
    expect((await server.convert(await film, "flv")).warnings).toEqual(lost);
  });

  test("subtitles from before a cut do not delay the picture", async () => {
    const { video } = await probe((await server.convert(await film, "mkv", { trim_start: 0.7 })).path);
    expect(Number(video[0]?.start_time)).toBeLessThan(0.2);
  });

  test("a second video track is kept, in its own size, where the target can hold it", async () => {
    const green = "-f lavfi -i color=lime:s=32x16:r=10:d=1";
    const source = await ffmpeg("a.mkv", halves(), green, "-map 0 -map 1 -c:v:1 mpeg4");
    for (const [target, options, sizes] of [
      ["mp4", {}, ["h264 64", "h264 32"]],
      ["mkv", {}, ["h264 64", "mpeg4 32"]],
      ["webm", { width: 48, trim_start: 0.3 }, ["vp9 48", "vp9 32"]],
    ] as const) {
      const { path, warnings } = await server.convert(source, target, options);
      const tracks = (await probe(path)).video.map(({ codec_name, width }) => `${codec_name} ${width}`);
      expect({ tracks, warnings }).toEqual({ tracks: sizes, warnings: [] });
      if (target === "mp4") expect((await watch(path, 1))[0]).toBe("green green");
    }
    expect((await server.convert(source, "flv")).warnings).toEqual(["video_tracks_lost"]);
  });

  test("subtitles can be taken out of a video", async () => {
    const { content } = await server.convert(await film, "srt");
    expect(content.toString()).toMatch(/^1\n00:00:00,1\d\d --> 00:00:00,6\d\d\nПривет\n/);
  });

  test("only targets that a file has the tracks for are offered", async () => {
    const silent = await ffmpeg("a.mp4", halves());
    expect((await server.upload(silent)).targets).not.toContain("mp3");
    expect(await refusal(server.convert(silent, "mp3"))).toMatchObject({ error: expect.stringContaining("no sound") });
    const { targets } = await server.upload(await ffmpeg("memo.webm", TONE));
    expect(targets).toContain("mp3");
    expect(targets).not.toContain("avi");
  });

  test("sound that is shorter than its picture is still extracted", async () => {
    const { path } = await server.convert(await ffmpeg("a.mkv", halves("64x48", 6), TONE, "-g 5"), "mp3");
    expect((await listen(path)).seconds).toBeCloseTo(1, 1);
  });
});

describe("options", () => {
  test("trim, height, frame rate and mute", async () => {
    const options = { trim_start: 1, trim_end: 2, height: 24, frame_rate: 5, mute: true };
    const { path } = await server.convert(await colours, "mp4", options);
    expect(await watch(path)).toEqual(Array(5).fill("green green"));
    expect(await probe(path)).toMatchObject({ video: [{ width: 32, height: 24 }], audio: [] });
  });

  test.each([
    ["a.mkv", "-vf select='not(mod(n,10))' -fps_mode vfr"],
    ["a.ts", "-c copy"],
  ])("a cut inside a pause or between key frames is exact in %s", async (name, flags) => {
    const source = await ffmpeg(name, ["-i", await colours], flags);
    const { path } = await server.convert(source, "mp4", { trim_start: 1.3, trim_end: 1.8, frame_rate: 10 });
    expect(await watch(path)).toEqual(Array(5).fill("green green"));
    expect((await listen(path)).seconds).toBeCloseTo(0.5, 1);
  });

  test.each(["hevc", "av1"])("the codec %s", async (codec) => {
    const { path } = await server.convert(await clip, "mp4", { codec });
    expect((await probe(path)).video).toMatchObject([{ codec_tag_string: codec === "hevc" ? "hvc1" : "av01" }]);
  });

  test("a lower quality gives a smaller file", async () => {
    const source = await ffmpeg("a.mp4", "-f lavfi -i testsrc2=s=160x120:d=0.4 -crf 5");
    const [low, high] = await Promise.all([10, 95].map((quality) => server.convert(source, "mp4", { quality })));
    expect((low?.content.length ?? 0) * 2).toBeLessThan(high?.content.length ?? 0);
  });

  test.each([{ codec: "h264" }, { trim_start: 5 }, { trim_start: 0.5, trim_end: 0.2 }])(
    "%o is refused",
    async (options) => {
      expect(await refusal(server.convert(await clip, "webm", options))).toMatchObject({
        code: "invalid_request",
        status: 400,
      });
    },
  );
});

describe("pictures", () => {
  test("a video becomes a GIF of the chosen part", async () => {
    const { path, warnings } = await server.convert(await colours, "gif", { trim_start: 1, trim_end: 2, width: 32 });
    expect(await watch(path)).toEqual(Array(10).fill("green green"));
    expect(warnings).toEqual(["sound_lost"]);
  });

  test("a GIF keeps the colour of a line that is one pixel high", async () => {
    const line = "color=white:s=64x64:r=15:d=3,format=rgb24,drawbox=y=13:h=1:c=0x00c000:t=fill";
    const { path } = await server.convert(await ffmpeg("a.mov", `-f lavfi -i ${line} -c:v png`), "gif");
    const pixel = (file: string) =>
      ffmpeg("a.raw", ["-i", file], "-vf format=rgb24,crop=1:1:9:13 -frames:v 1 -f rawvideo");
    expect([...(await readFile(await pixel(path)))]).toEqual([0, 192, 0].map((level) => expect.closeTo(level, -1)));
  });

  test("a still is the frame at the chosen moment, even the last", async () => {
    expect(await watch((await server.convert(await colours, "jpeg", { trim_start: 1.5 })).path)).toEqual([
      "green green",
    ]);
    expect(await watch((await server.convert(await colours, "png", { trim_start: 2.98 })).path)).toEqual(["blue blue"]);
  });

  test("a GIF of odd size becomes a playable video on white, and keeps its last pause", async () => {
    const gif = scratchPath("a.gif");
    await program(["convert", "-size", "33x17", "-delay", "20", "xc:none", "-delay", "200", "xc:blue", gif]);
    const { path } = await server.convert(gif, "mp4");
    const frames = await watch(path);
    expect([frames[0], frames.at(-1)]).toEqual(["white white", "blue blue"]);
    expect(await probe(path)).toMatchObject({ seconds: 2.2, video: [{ codec_name: "h264", pix_fmt: "yuv420p" }] });
  });
});

describe("bad input", () => {
  test.each(["mp4", "mkv", "avi", "flv", "wmv", "ogv"])("a cut-off %s file is damaged", async (format) => {
    const flags = format === "mp4" ? "-movflags +faststart" : "";
    const whole = await readFile(await ffmpeg(`a.${format}`, "-f lavfi -i testsrc2=s=96x64:d=3", flags));
    const file = { name: `cut.${format}`, content: whole.subarray(0, whole.length * 0.6) };
    expect(await refusal(server.convert(file, "mov"))).toMatchObject({ code: "damaged_file" });
  });

  test("a download that stopped just before its end is copied up to its last whole frame", async () => {
    const source = await ffmpeg("a.mp4", "-f lavfi -i testsrc2=s=96x64:d=3 -g 1 -movflags +faststart");
    const whole = await readFile(source);
    const { path, warnings } = await server.convert({ name: "a.mp4", content: whole.subarray(0, -100) }, "mkv");
    expect(await watch(path)).toEqual((await watch(source)).slice(0, -1));
    expect(warnings).toEqual(["recording_cut_short"]);
  });

  test("a hole in a track that is copied is reported", async () => {
    const content = await readFile(await ffmpeg("a.mkv", "-f lavfi -i testsrc2=s=64x48:d=8 -g 25 -pix_fmt yuv420p"));
    content.fill(0, content.length >> 1, (content.length >> 1) + 1000);
    expect((await server.convert({ name: "a.mkv", content }, "mp4")).warnings).toEqual(["damage_concealed"]);
  });

  test("an MP4 that lacks the end of its index is damaged", async () => {
    const whole = await readFile(await colours);
    const file = { name: "a.mp4", content: whole.subarray(0, -200) };
    expect(await refusal(server.convert(file, "mkv"))).toMatchObject({ code: "damaged_file" });
  });

  test("a copy-protected video is named as such", async () => {
    const key = "00112233445566778899aabbccddeeff";
    const flags = `-c copy -encryption_scheme cenc-aes-ctr -encryption_key ${key} -encryption_kid ${key}`;
    const { problem } = await server.upload(await ffmpeg("a.mp4", ["-i", await clip], flags));
    expect(problem?.error).toContain("copy-protected");
  });
});
