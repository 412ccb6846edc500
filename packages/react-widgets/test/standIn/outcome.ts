import type { ErrorReply, JobRequest, Warning } from "@filewright/protocol";
import { findFormat, splitName, warning } from "@filewright/protocol/catalogue";

export const PASSWORD = "secret";
export const SPOKEN = "The quick brown fox jumps over the lazy dog.";

const ENTRIES = ["readme.txt", "photos/beach.jpg", "photos/2024/山.png", "notes/plan.md"];

type Outcome = { files: File[]; warnings: Warning[] } | ErrorReply;

async function smaller(file: File): Promise<File> {
  if (!file.type.startsWith("image/")) return new File([file.slice(0, file.size * 0.4)], file.name);
  const picture = await createImageBitmap(file);
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return new File([await canvas.convertToBlob({ type: "image/jpeg", quality: 0.1 })], file.name);
}

/** A made-up result. Words in a name or an address choose a failure: "damaged", "locked" and "silent". */
export async function outcomeOf({ tool, options = {} }: JobRequest, inputs: File[]): Promise<Outcome> {
  const subject = `${inputs.map(({ name }) => name)} ${options.url}`;
  const [input = new File([], "video")] = inputs;
  const password = options.password ?? (options.passwords as string[] | undefined)?.find(Boolean);
  const named = (format: unknown, content: BlobPart = input, stem = splitName(input.name).stem): File =>
    new File([content], `${stem}.${findFormat(String(format))?.extensions[0] ?? format}`);

  if (tool === "convert" && !input.size) return { code: "empty_file", error: "The file is empty." };
  if (subject.includes("damaged") && tool === "repair") {
    return { files: [input], warnings: [warning("pdf_pages_lost", { recovered: 10, total: 12, pages: "11, 12" })] };
  }
  if (subject.includes("damaged")) return { code: "damaged_file", error: "The file is cut off. Get a whole copy." };
  if (subject.includes("locked") && password !== PASSWORD) {
    return password
      ? { code: "wrong_password", error: "That password does not open the file. Check it and try again." }
      : { code: "password_required", error: "The file is protected. Enter its password." };
  }
  if (subject.includes("silent") && tool === "youtube-transcript") {
    return { code: "fetch_failed", error: "This video has no captions.", params: { reason: "no_captions" } };
  }

  const results: Partial<Record<JobRequest["tool"], () => File[] | Promise<File[]>>> = {
    convert: () => [named(options.target_format)],
    prepare: () => [named(options.target_format ?? "pdf", new Blob(inputs))],
    compress: async () => [await smaller(input)],
    ocr: () => [named(options.format ?? "pdf", SPOKEN)],
    merge: () => [named("pdf", new Blob(inputs), "merged")],
    archive: () => [named(options.format ?? "zip", new Blob(inputs), "archive")],
    extract: () => ENTRIES.map((name) => new File([name.repeat(400)], name)),
    capture: () => [named(options.format ?? "pdf", SPOKEN, "page")],
    transcribe: () => [named(options.format ?? "txt", subject.includes("silent") ? "" : SPOKEN)],
    "youtube-transcript": () => [named(options.format ?? "txt", SPOKEN)],
    "youtube-download": () => [named(options.format ?? "mp4", SPOKEN)],
  };
  const flattened = input.name.endsWith(".png") && options.target_format === "jpeg";
  return {
    files: (await results[tool]?.()) ?? [input],
    warnings: flattened ? [warning("transparency_lost", { format: "JPEG" })] : [],
  };
}
