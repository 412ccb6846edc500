import { availableParallelism } from "node:os";
import { warning } from "@filewright/protocol/catalogue";
import type { AudioTrack, MediaFacts } from "@filewright/protocol/rules/media/facts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import type { Engine } from "../../../engine.ts";
import { decoderArguments } from "../../decode/decoder-arguments.ts";
import { FFMPEG_NEEDS, inputArguments, mixFilters, runFfmpeg } from "../../decode/run-ffmpeg.ts";
import { PYAV } from "../../read/media-program.ts";
import { modelFolder } from "./model.ts";

/** More threads than this gain little, and would starve other jobs. */
const MAX_THREADS = 8;

const SPEECH_RATE = 16_000;

export interface Word {
  /** In seconds. */
  start: number;
  end: number;
  /** With the space before it, in scripts that have one. */
  text: string;
}

export interface Speech {
  /** Null if no language was chosen and there is no speech. */
  language: string | null;
  words: Word[];
}

export const whisperEngine: Engine = {
  id: "whisper",
  name: "faster-whisper",
  licence: "MIT",
  needs: {
    ...FFMPEG_NEEDS,
    modules: ["faster_whisper", "ctranslate2", "huggingface_hub", "safetensors", "tokenizers", "filelock", "numpy"],
    pip: ["faster-whisper==1.2.1", "ctranslate2==4.9.4", "huggingface_hub==2.8.0", "safetensors==0.8.0", PYAV],
  },
  routes: [],
};

export interface Recording extends MediaFacts {
  /** The track to transcribe. */
  track: AudioTrack;
}

function transcriber(model: string): WarmProgram {
  const threads = Math.min(availableParallelism(), MAX_THREADS);
  return {
    id: "whisper",
    command: [...pythonCommand("families/media/engines/whisper/transcribe_worker.py"), model, String(threads)],
    readOnly: [model],
    // Threads that spin while they wait would slow everything down on a busy machine.
    env: { OMP_WAIT_POLICY: "PASSIVE", OPENBLAS_NUM_THREADS: "1", HF_HUB_OFFLINE: "1" },
    lowPriority: true,
  };
}

/** Returns the path of a file of 16-bit mono samples at `SPEECH_RATE`. */
async function extractSound(
  workspace: Workspace,
  path: string,
  { track, demuxer, isCutShort }: Recording,
): Promise<string> {
  const sound = workspace.pathFor("sound");
  // Gaps and a late start become silence, so that the times match the picture.
  const filters = [...mixFilters(track.channels, 1), `aresample=${SPEECH_RATE}:async=1:first_pts=0`];
  const { foundDamage } = await runFfmpeg(workspace, [
    ...decoderArguments(undefined, [track]),
    ...inputArguments(path, demuxer),
    ...["-map", `0:a:${track.ordinal}`, "-af", filters.join(","), "-ac", "1", "-f", "s16le", sound],
  ]);
  if (isCutShort) workspace.warn(warning("recording_cut_short"));
  if (foundDamage) workspace.warn(warning("damage_concealed"));
  return sound;
}

export async function recogniseSpeech(
  workspace: Workspace,
  path: string,
  recording: Recording,
  language?: string,
): Promise<Speech> {
  const sound = await extractSound(workspace, path, recording);
  const program = transcriber(await modelFolder(workspace));
  return (await workspace.call<Speech>(program, { language }, { sound })).result;
}
