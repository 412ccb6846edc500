import { program, scratchPath } from "../apps/server/test/programs.ts";
import { withServer } from "./bench-server.ts";
import { photoAlbum, scan, speech } from "./inputs.ts";
import { median, printTable, timed } from "./measure.ts";

const ROUNDS = 3;

type Work = () => Promise<unknown>;

const row = (name: string, ours: number, theirs: number): Record<string, string | number> => ({
  Case: name,
  Ours: ours,
  Against: theirs,
  Gain: `${(theirs / ours).toFixed(2)}×`,
});

/** The two take turns. Our first run starts the engine, and does not count. */
async function race(name: string, ours: Work, theirs: Work): Promise<Record<string, string | number>> {
  await ours();
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push({ ours: await timed(ours), theirs: await timed(theirs) });
  return row(name, median(rounds.map((each) => each.ours.ms)), median(rounds.map((each) => each.theirs.ms)));
}

export async function benchTools(): Promise<void> {
  const [spoken, scanned, photos] = [await speech(), await scan(), await photoAlbum()];
  const probe = ["ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", spoken];
  const spokenMs = Number(await program(probe)) * 1000;

  const rows = await withServer(async ({ api }) => {
    // The first use may fetch the model.
    await api.run("transcribe", [spoken]);
    const transcription = await timed(() => api.run("transcribe", [spoken]));
    return [
      row("Transcription, against the speech's length", transcription.ms, spokenMs),
      await race(
        "OCR of four pages, against `ocrmypdf --deskew --rotate-pages`",
        () => api.run("ocr", [scanned]),
        () => program(["ocrmypdf", "--deskew", "--rotate-pages", scanned, scratchPath("out.pdf")]),
      ),
      await race(
        "Four photos in a PDF to 2 MB, against one Ghostscript `/ebook` pass",
        () => api.run("compress", [photos], { max_bytes: 2_000_000 }),
        () => program(["gs", "-q", "-o", scratchPath("out.pdf"), "-sDEVICE=pdfwrite", "-dPDFSETTINGS=/ebook", photos]),
      ),
    ];
  });
  printTable("Tools (ms)", rows);
}
