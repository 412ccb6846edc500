import { program, scratchPath } from "../apps/server/test/programs.ts";
import { withServer } from "./bench-server.ts";
import { scan, speech } from "./inputs.ts";
import { printTable, timed } from "./measure.ts";

export async function benchTools(): Promise<void> {
  const [spoken, scanned] = [await speech(), await scan()];
  const probe = ["ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", spoken];
  const spokenMs = Number(await program(probe)) * 1000;
  const plainOcr = await timed(() => program(["ocrmypdf", scanned, scratchPath("out.pdf")]));

  const rows = await withServer(async ({ api }) => {
    // The first use may fetch the model.
    await api.run("transcribe", [spoken]);
    const transcription = await timed(() => api.run("transcribe", [spoken]));
    const ocr = await timed(() => api.run("ocr", [scanned]));
    return [
      { Case: "Transcription, against the speech's length", Ours: transcription.ms, Against: spokenMs },
      { Case: "OCR of 3 pages, against `ocrmypdf`", Ours: ocr.ms, Against: plainOcr.ms },
    ];
  });
  printTable(
    "Tools (ms)",
    rows.map((row) => ({ ...row, Ratio: (row.Ours / row.Against).toFixed(2) })),
  );
}
