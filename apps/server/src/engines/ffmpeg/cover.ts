import { readFile, writeFile } from "node:fs/promises";
import type { Container } from "../../families/media/containers.ts";
import type { MediaFacts, Track } from "../../families/media/facts.ts";
import { inputArguments, runFfmpeg } from "../../families/media/run-ffmpeg.ts";
import type { Workspace } from "../../sandbox/workspace.ts";

const FRONT_COVER = 3;

/** What to add to a conversion, as its second input and to its output. */
interface CoverArguments {
  input: string[];
  output: string[];
}

const isJpeg = (cover: Track): boolean => cover.codec === "mjpeg";
const mimeOf = (cover: Track): string => (isJpeg(cover) ? "image/jpeg" : "image/png");
const codecFor = (cover: Track): string => (isJpeg(cover) || cover.codec === "png" ? "copy" : "png");

async function extract(workspace: Workspace, source: string[], cover: Track): Promise<string> {
  const path = workspace.pathFor("cover");
  const picture = ["-map", `0:v:${cover.ordinal}`, "-c", codecFor(cover), "-frames:v", "1"];
  await runFfmpeg(workspace, [...source, ...picture, "-f", "image2pipe", path]);
  return path;
}

/** Ogg holds a picture as a FLAC picture block in a comment, which FFmpeg reads but does not write. */
async function writeComment(workspace: Workspace, picturePath: string, mime: string): Promise<string> {
  const number = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const picture = await readFile(picturePath);
  // The description is empty, and the size, depth and palette may be left at zero.
  const head = [number(FRONT_COVER), number(mime.length), Buffer.from(mime), Buffer.alloc(20), number(picture.length)];
  const block = Buffer.concat([...head, picture]).toString("base64");
  const path = workspace.pathFor("cover.txt");
  await writeFile(path, `;FFMETADATA1\nMETADATA_BLOCK_PICTURE=${block.replaceAll("=", "\\=")}\n`);
  return path;
}

export async function coverArguments(
  workspace: Workspace,
  path: string,
  { cover, demuxer, attachments }: MediaFacts,
  container: Container,
): Promise<CoverArguments> {
  if (!cover || !container.cover) return { input: [], output: [] };
  // The file is opened a second time, since a trimmed input would skip the picture.
  const source = inputArguments(path, demuxer);
  if (container.cover === "stream") {
    const stream = `v:${container.video ? 1 : 0}`;
    const output = ["-map", `1:v:${cover.ordinal}`, `-c:${stream}`, codecFor(cover)];
    // FLAC drops a picture of any other type that is not 32 pixels wide.
    const marks = [`-disposition:${stream}`, "attached_pic", `-metadata:s:${stream}`, "comment=Cover (front)"];
    return { input: source, output: [...output, ...marks] };
  }
  const picture = await extract(workspace, source, cover);
  if (container.cover === "comment") {
    const comment = await writeComment(workspace, picture, mimeOf(cover));
    return { input: inputArguments(comment, "ffmetadata"), output: ["-map_metadata", "1"] };
  }
  // Attachments are added after those that are copied.
  const stream = `-metadata:s:t:${container.video ? attachments : 0}`;
  const marks = [stream, `mimetype=${mimeOf(cover)}`, stream, `filename=cover.${isJpeg(cover) ? "jpg" : "png"}`];
  return { input: [], output: ["-attach", picture, ...marks] };
}
