import { writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { program, scratchFolder, scratchPath } from "../apps/server/test/programs.ts";

/** Makes a file on first use, and returns its path. */
export type Input = () => Promise<string>;

const SENTENCE = "The ferry leaves the northern pier at six and reaches the island shortly after sunrise. ";

function input(name: string, make: (path: string) => Promise<unknown>): Input {
  let made: Promise<string> | undefined;
  return () => {
    const path = scratchPath(name);
    made ??= make(path).then(() => path);
    return made;
  };
}

const words = (text: string): string[] => text.split(" ");

function derived(source: Input, extension: string, command: (from: string, to: string) => string[]): Input {
  return input(`input.${extension}`, async (path) => program(command(await source(), path)));
}

const profile = scratchFolder();

export function soffice(from: string, to: string): string[] {
  const flags = [`-env:UserInstallation=file://${profile}`, "--headless", "--convert-to", extname(to).slice(1)];
  return ["soffice", ...flags, "--outdir", dirname(to), from];
}

export function ffmpeg(flags = ""): (from: string, to: string) => string[] {
  return (from, to) => ["ffmpeg", "-v", "error", "-y", "-i", from, ...words(flags).filter(Boolean), to];
}

export const pandoc = (from: string, to: string): string[] => ["pandoc", "-s", "-M", "title=Ferry", from, "-o", to];
export const magick = (from: string, to: string): string[] => ["convert", from, to];

export function markdown(pages: number): Input {
  const page = `## Timetable\n\n${`${SENTENCE.repeat(8)}\n\n`.repeat(5)}`;
  return input("input.md", (path) => writeFile(path, pages === 1 ? page.slice(0, 2000) : page.repeat(pages)));
}

export const docx = (pages: number): Input => derived(markdown(pages), "docx", pandoc);
export const pdf = (pages: number): Input => derived(docx(pages), "pdf", soffice);

/** A book of fifteen chapters, which fills about 150 pages of A4. */
const novel = input("input.md", (path) => {
  const section = `## Timetable\n\n${`*Monday.* ${SENTENCE.repeat(8)}\n\n`.repeat(12)}`;
  return writeFile(path, Array.from({ length: 15 }, (_, n) => `# Chapter ${n + 1}\n\n${section.repeat(4)}`).join(""));
});

export const epub = derived(novel, "epub", pandoc);
export const pptx = derived(markdown(10), "pptx", pandoc);

export const csv = input("input.csv", (path) =>
  writeFile(path, Array.from({ length: 200 }, (_, row) => `${row},crossing ${row},${row * 7}\n`).join("")),
);
export const xlsx = derived(csv, "xlsx", soffice);

/** Soft shapes with a little grain, which encoders treat much like a photograph. */
export function photo(width: number, height: number): Input {
  const scene = words(`-seed 1 -size 400x300 plasma: -resize ${width}x${height}! -attenuate 0.15 +noise Gaussian`);
  return input("input.jpg", (path) => program(["convert", ...scene, "-quality", "90", path]));
}

export const photo12 = photo(4000, 3000);
export const photo2 = photo(1600, 1200);
export const png = derived(photo2, "png", magick);
export const webp = derived(photo2, "webp", magick);
export const heic = derived(photo12, "heic", (from, to) => ["heif-enc", "-p", "preset=ultrafast", from, "-o", to]);

export function film(extension: string, codecs: string, seconds = 20): Input {
  const sources = words(`-f lavfi -i testsrc2=s=1280x720:r=25:d=${seconds} -f lavfi -i sine=d=${seconds} -ac 2`);
  return input(`input.${extension}`, (path) => program(["ffmpeg", "-v", "error", ...sources, ...words(codecs), path]));
}

export const H264 = "-c:v libx264 -preset veryfast -pix_fmt yuv420p -c:a aac";

const phoneClip = input("clip.mov", (path) => {
  const sources = words(
    "-f lavfi -i testsrc2=s=1920x1080:r=30:d=2,noise=alls=12:allf=t -f lavfi -i anoisesrc=d=2 -ac 2",
  );
  return program(["ffmpeg", "-v", "error", ...sources, ...words(`${H264} -b:v 16M -maxrate 16M -bufsize 4M`), path]);
});

/** 1080p at a phone's bitrate, about 2 MB a second. */
export function phoneVideo(bytes: number): Input {
  return derived(phoneClip, "mov", (from, to) => [
    ...words("ffmpeg -v error -stream_loop -1 -i"),
    from,
    ...words(`-c copy -fs ${bytes}`),
    to,
  ]);
}

export function sound(extension: string, seconds: number): Input {
  const noise = words(`-v error -f lavfi -i anoisesrc=c=pink:r=44100:seed=1:d=${seconds} -ac 2`);
  return input(`input.${extension}`, (path) => program(["ffmpeg", ...noise, path]));
}

export const speech = input("speech.wav", (path) =>
  program(["espeak-ng", "-s", "140", "-w", path, SENTENCE.repeat(10)]),
);

/** Four pages, each a little askew. */
export const scan = input("scan.pdf", async (path) => {
  const stem = join(dirname(path), "page");
  const pages = [1, 2, 3, 4].map((page) => `${stem}-${page}.jpg`);
  await program(["pdftoppm", ...words("-r 200 -gray -jpeg -l 4"), await pdf(5)(), stem]);
  await program(["mogrify", ...words("-virtual-pixel white -distort SRT 1.5"), ...pages]);
  await program(["img2pdf", ...pages, "-o", path]);
});

export const photoAlbum = input("photos.pdf", async (path) => {
  const photos = [1, 2, 3, 4].map((number) => join(dirname(path), `${number}.jpg`));
  for (const [seed, to] of photos.entries()) {
    await program([
      "convert",
      await photo12(),
      ...words(`-seed ${seed} -attenuate 0.3 +noise Gaussian -quality 92`),
      to,
    ]);
  }
  await program(["img2pdf", "--imgsize", "480dpix480dpi", ...photos, "-o", path]);
});

export const font: Input = async () => program(["fc-match", "-f", "%{file}", "Liberation Serif"]);

export function noise(bytes: number): Input {
  return input("noise.bin", (path) =>
    program(["dd", "if=/dev/urandom", `of=${path}`, "bs=1M", `count=${bytes}`, "iflag=count_bytes"]),
  );
}

export function zipOf(source: Input): Input {
  const store = words("bsdtar --format zip --options zip:compression=store -cf");
  return derived(source, "zip", (from, to) => [...store, to, "-C", dirname(from), basename(from)]);
}

export function folderOf(entries: number): Input {
  return async () => {
    const folder = scratchFolder();
    for (let entry = 0; entry < entries; entry++) await writeFile(join(folder, `${entry}.txt`), SENTENCE);
    return folder;
  };
}
