import { writeFile } from "node:fs/promises";
import type { ToolOptions } from "@filewright/protocol";
import { splitName, warning } from "@filewright/protocol/catalogue";
import { mainAudio } from "@filewright/protocol/rules/media/audio";
import { ServiceError } from "../../errors.ts";
import type { Facts } from "../../families/facts.ts";
import { ffmpegEngine } from "../../families/media/engines/ffmpeg/index.ts";
import {
  type Recording,
  recogniseSpeech,
  type Speech,
  whisperEngine,
} from "../../families/media/engines/whisper/index.ts";
import { writeCues } from "../../families/subtitle/pipeline/write-cues.ts";
import { known, type Tool } from "../tool.ts";
import { captionsOf, cueOf, sentencesOf } from "./captions.ts";

type TranscriptFormat = NonNullable<ToolOptions<"transcribe">["format"]>;

function recordingOf(facts: Facts): Recording {
  const track = facts.family === "media" && mainAudio(facts);
  if (track) return { ...facts, track };
  const message = `Transcribing this ${facts.format.toUpperCase()} file is unsupported, since it has no sound. Choose a recording.`;
  throw new ServiceError("unsupported_conversion", message);
}

function writeTranscript({ language, words }: Speech, duration: number, format: TranscriptFormat): string {
  if (format === "srt" || format === "vtt") return writeCues(captionsOf(words, duration), format);
  const segments = sentencesOf(words).map((sentence) => ({
    ...cueOf(sentence),
    words: sentence.map((word) => ({ ...word, text: word.text.trim() })),
  }));
  const text = writeCues(segments, "txt");
  return format === "txt" ? text : `${JSON.stringify({ language, duration, text: text.trim(), segments }, null, 2)}\n`;
}

export const transcribeTool: Tool<"transcribe"> = {
  name: "transcribe",
  engines: [ffmpegEngine, whisperEngine],
  // The first job also fetches the model.
  extraSeconds: 3600,
  // No processor transcribes more than a minute of speech in a second.
  leastSeconds: ({ inputs }) => (known(inputs[0]).facts.duration ?? 0) / 60,

  checkInput: (input) => recordingOf(known(input).facts),

  admit: () => "heavy",

  async run({ inputs, options: { format, language }, workspace }) {
    const file = known(inputs[0]);
    const recording = recordingOf(file.facts);
    workspace.note({ engine: whisperEngine.id });
    const speech = await recogniseSpeech(workspace, file.path, recording, language?.toLowerCase());
    if (speech.words.length === 0) workspace.warn(warning("no_speech"));

    const path = workspace.pathFor("transcript");
    await writeFile(path, writeTranscript(speech, Number(recording.duration.toFixed(2)), format));
    return [{ path, name: `${splitName(file.name).stem}.${format}`, format: format === "json" ? undefined : format }];
  },
};
