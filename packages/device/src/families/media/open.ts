import type { Input } from "mediabunny";

export type Mediabunny = typeof import("../../libraries/mediabunny.ts");

/** Opens a recording for the length of `work`. */
export async function withRecording<Result>(
  content: Blob,
  work: (input: Input, mediabunny: Mediabunny) => Promise<Result>,
): Promise<Result> {
  const mediabunny = await import("../../libraries/mediabunny.ts");
  const { Input, BlobSource, MP4, QTFF, MATROSKA, WEBM, WAVE, OGG, FLAC, MP3 } = mediabunny;
  const formats = [MP4, QTFF, MATROSKA, WEBM, WAVE, OGG, FLAC, MP3];
  const input = new Input({ source: new BlobSource(content), formats });
  try {
    return await work(input, mediabunny);
  } finally {
    input.dispose();
  }
}
