import { readFile, writeFile } from "node:fs/promises";
import { program, scratchPath } from "./programs.ts";

export const TONE = "-f lavfi -i sine=f=440:d=1:r=48000";

/** Red on the left and blue on the right, so that a turn or a mirror shows. */
export function halves(size = "64x48", seconds = 1, rate = 10) {
  return `-f lavfi -i color=red:s=${size}:r=${rate}:d=${seconds},drawbox=x=iw/2:w=iw:c=blue:t=fill`;
}

/** Strings are split at spaces; the members of a list are taken as they are. */
export async function ffmpeg(name: string, ...parts: (string | string[])[]) {
  const path = scratchPath(name);
  const args = parts.flatMap((part) => (typeof part === "string" ? part.split(" ").filter(Boolean) : part));
  await program(["ffmpeg", "-nostdin", "-v", "error", ...args, path]);
  return path;
}

export async function saved(name: string, content: string | Buffer) {
  const path = scratchPath(name);
  await writeFile(path, content);
  return path;
}

/** Dolby's unit has type 62. Its content is of a kind that FFmpeg passes on unread. */
export const DOLBY_UNIT = Buffer.from("0000017c0119ffffffffffffffffff80", "hex");
export const HLG = "-color_primaries bt2020 -color_trc arib-std-b67 -colorspace bt2020nc";

/** One frame of Dolby Vision. Without `colours` it has no ordinary picture. */
export async function dolbyVision(colours = "") {
  const hevc = `-frames:v 1 -pix_fmt yuv420p10le -c:v libx265 -x265-params log-level=none ${colours}`;
  const frame = await readFile(await ffmpeg("a.hevc", halves("64x64"), hevc));
  return ffmpeg("a.mp4", ["-r", "1", "-i", await saved("a.hevc", Buffer.concat([frame, DOLBY_UNIT]))], "-c copy");
}

interface Stream {
  codec_type: string;
  codec_name: string;
  disposition: { attached_pic: number };
  tags?: Record<string, string>;
  [field: string]: unknown;
}

/** Describes a file with `ffprobe`, independently of the server's own inspector. */
export async function probe(path: string) {
  const shown = ["-show_format", "-show_streams", "-show_chapters"];
  const found: {
    streams: Stream[];
    chapters: { start_time: string; tags: { title: string } }[];
    format: { duration: string; tags?: Record<string, string> };
  } = JSON.parse(await program(["ffprobe", "-v", "error", "-of", "json", ...shown, path]));
  const ofType = (type: string) =>
    found.streams.filter((stream) => stream.codec_type === type && !stream.disposition.attached_pic);
  const tags = Object.entries({ ...ofType("audio")[0]?.tags, ...found.format.tags });
  return {
    video: ofType("video"),
    audio: ofType("audio"),
    subtitles: ofType("subtitle"),
    attachments: ofType("attachment"),
    cover: found.streams.find((stream) => stream.disposition.attached_pic),
    chapters: found.chapters.map((chapter) => chapter.tags.title),
    chapterStarts: found.chapters.map((chapter) => Number(chapter.start_time)),
    seconds: Number(found.format.duration),
    tags: Object.fromEntries(tags.map(([name, value]) => [name.toLowerCase(), value])),
  };
}

/** A checksum of the decoded picture or sound. */
export function checksum(path: string, kind: "v" | "a") {
  const decoded = kind === "v" ? ["-fps_mode", "passthrough"] : ["-c:a", "pcm_f64le"];
  return program(["ffmpeg", "-v", "error", "-i", path, "-map", `0:${kind}:0`, ...decoded, "-f", "md5", "-"]);
}

/** The length of the sound, and the pitch of the tone in its middle. */
export async function listen(path: string) {
  const data = await readFile(await ffmpeg("sound.raw", ["-i", path], "-ac 1 -ar 8000 -f s16le"));
  const count = data.length / 2;
  const [from, to] = [Math.floor(count * 0.3), Math.floor(count * 0.7)];
  let rises = 0;
  for (let at = from; at < to; at++) if (data.readInt16LE(at * 2) < 0 && data.readInt16LE(at * 2 + 2) >= 0) rises++;
  return { seconds: count / 8000, pitch: (rises * 8000) / (to - from) };
}

function colourName([red = 0, green = 0, blue = 0]: Buffer) {
  const names = ["black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"];
  const isClear = [red, green, blue].every((level) => level < 70 || level > 185);
  return isClear ? names[(red >> 7) * 4 + (green >> 7) * 2 + (blue >> 7)] : `${red},${green},${blue}`;
}

/** For each frame as a player shows it: the colours of its top left and bottom right, such as `red blue`. */
export async function watch(path: string, track = 0) {
  const filter = "-vf format=rgb24,scale=4:4:flags=neighbor -fps_mode passthrough";
  // With threads, FFmpeg's Theora decoder now and then misreads a good file.
  const data = await readFile(
    await ffmpeg("frames.raw", "-threads 1", ["-i", path], `-map 0:v:${track} ${filter} -f rawvideo`),
  );
  const colourAt = (frame: number, pixel: number) => colourName(data.subarray(frame * 48 + pixel * 3));
  return Array.from({ length: data.length / 48 }, (_, frame) => `${colourAt(frame, 0)} ${colourAt(frame, 15)}`);
}

export async function speech(text: string, voice = "en-us") {
  const path = scratchPath("speech.wav");
  await program(["espeak-ng", "-v", voice, "-s", "140", "-w", path, text]);
  return path;
}
