// Conversions, archives and bad files.
import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { epub } from "../../apps/server/test/documents/books.ts";
import { madeOnce, program, scratchPath } from "../../apps/server/test/programs.ts";
import { secondsOf } from "../../apps/server/test/samples.ts";
import { type Check, conversion, inArchive, inPdf, type Work, type WorkKind } from "./work.ts";

/** Each number has a size of its own. */
const sizeOf = (number: number): { width: number; height: number } => ({
  width: 100 + (number % 200),
  height: 90 + Math.floor(number / 200),
});

const png = (number: number): Promise<Buffer> =>
  sharp({ create: { ...sizeOf(number), channels: 3, background: "teal" } })
    .png()
    .toBuffer();

function isPicture(format: string, number: number): Check {
  return async (path) => {
    const [found, { width, height }] = [await sharp(path).metadata(), sizeOf(number)];
    return found.format === format && found.width === width && found.height === height;
  };
}

function media(name: string, source: string, target: string): WorkKind["make"] {
  return async (number) => {
    const seconds = 1 + (number % 4);
    const file = await madeOnce([name, seconds], async () => {
      const path = scratchPath(name);
      await program(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", `${source}d=${seconds}`, path]);
      return path;
    });
    return conversion(file, target, async (path) => Math.round(await secondsOf(path)) === seconds);
  };
}

async function bad(number: number): Promise<Work> {
  const content = await png(number);
  if (number % 3 === 0) return conversion({ name: "a.docx", content: "" }, "pdf", "empty_file");
  if (number % 3 === 1) return conversion({ name: "a.png", content }, "mp3", "unsupported_conversion");
  return conversion({ name: "a.png", content: content.subarray(0, 70) }, "webp", "damaged_file");
}

const book = (number: number): Promise<string> => epub([{ body: `<h1>Tides</h1><p>Book ${number}.</p>` }]);

export const FILE_WORK: WorkKind[] = [
  { name: "Bad files", weight: 40, make: bad },
  {
    name: "PNG → WebP",
    weight: 90,
    make: async (number) =>
      conversion({ name: "a.png", content: await png(number) }, "webp", isPicture("webp", number)),
  },
  {
    name: "RTF → PDF",
    weight: 50,
    make: async (number) =>
      conversion({ name: "a.rtf", content: `{\\rtf1 Letter ${number}.}` }, "pdf", inPdf(`Letter ${number}.`)),
  },
  {
    name: "CSV → XLSX",
    weight: 30,
    make: async (number) =>
      conversion({ name: "a.csv", content: `name;note\nrow ${number}.;x\n` }, "xlsx", inArchive(`row ${number}.`)),
  },
  { name: "WAV → MP3", weight: 10, make: media("a.wav", "sine=", "mp3") },
  { name: "AVI → MP4", weight: 6, make: media("a.avi", "testsrc2=s=320x180:", "mp4") },
  {
    name: "EPUB → PDF",
    weight: 2,
    make: async (number) => conversion(await book(number), "pdf", inPdf(`Book ${number}.`)),
  },
  {
    name: "Mail → text",
    weight: 6,
    make: async (number) =>
      conversion(
        {
          name: "a.eml",
          content: `From: a@example.com\r\nTo: b@example.com\r\nSubject: Tides\r\n\r\nMail ${number}.\r\n`,
        },
        "txt",
        async (path) => (await readFile(path, "utf8")).includes(`Mail ${number}.`),
      ),
  },
  {
    name: "archive",
    weight: 20,
    make: async (number) => ({
      tool: "archive",
      files: [{ name: "note.txt", content: `note ${number}.` }],
      options: {},
      expected: inArchive(`note ${number}.`),
    }),
  },
  {
    name: "prepare",
    weight: 16,
    make: async (number) => ({
      tool: "prepare",
      files: [{ name: "a.png", content: await png(number) }],
      options: { target_format: "jpeg", max_bytes: 20_000 },
      expected: isPicture("jpeg", number),
    }),
  },
];
