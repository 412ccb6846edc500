import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { ServiceError } from "../../errors.ts";
import { ProgramFailure } from "../../sandbox/failure.ts";
import { runOnHost } from "../../sandbox/host.ts";
import { pythonCommand } from "../../sandbox/warm-program.ts";
import type { Workspace } from "../../sandbox/workspace.ts";

const STAGE = "fetching_model";
const LINES_KEPT = 20;

const holdsModel = (folder: string): boolean => existsSync(join(folder, "model.bin"));

/** The folder of the speech model, which is fetched and converted on first use. */
export async function modelFolder({ settings, signal, progress }: Workspace): Promise<string> {
  const { FILEWRIGHT_WHISPER_MODEL: model, FILEWRIGHT_ENGINES_DIR: engines } = settings;
  if (isAbsolute(model) && holdsModel(model)) return model;
  const folder = join(engines, "models", model.replaceAll("/", "--"));
  if (holdsModel(folder)) return folder;

  progress(0, STAGE);
  const printed: string[] = [];
  const status = await runOnHost([...pythonCommand("engines/whisper/prepare_model.py"), model, folder], {
    signal,
    env: {
      PATH: [join(engines, "python/bin"), process.env.PATH].join(delimiter),
      PYTHONDONTWRITEBYTECODE: "1",
      HF_HUB_DISABLE_PROGRESS_BARS: "1",
      HF_HUB_DISABLE_TELEMETRY: "1",
    },
    onLine(line) {
      if (line.startsWith("progress ")) progress(Number(line.split(" ")[1]), STAGE);
      else printed.push(line);
    },
  }).finally(() => signal.throwIfAborted());
  if (status !== 0 && !holdsModel(folder)) {
    const message = `The speech model could not be ${isAbsolute(model) ? "read" : "fetched"}. Try again later, or ask this server's operator to check FILEWRIGHT_WHISPER_MODEL.`;
    const cause = new ProgramFailure("prepare_model.py", status, printed.slice(-LINES_KEPT).join("\n"));
    throw Object.assign(new ServiceError("engine_missing", message), { cause });
  }
  progress(0);
  return folder;
}
