import type { ConvertOptions } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import { type AudioPlan, bitrateOf } from "@filewright/protocol/rules/media/audio";
import { type MediaPlan, planMedia } from "@filewright/protocol/rules/media/plan";
import type { VideoPlan } from "@filewright/protocol/rules/media/video";
import { needsServer } from "../../errors.ts";
import { sinkMemory } from "../../scratch/sink.ts";
import type { Cost, KnownFile } from "../family.ts";
import type { RecordingFacts } from "./inspect.ts";
import { videoCodecOf, videoOptions } from "./video.ts";

const COPIED_BYTES_PER_SECOND = 150e6;
const SOUND_SECONDS_PER_SECOND = 40;
/** Without a hardware encoder, which a page cannot be sure of. */
const PIXELS_PER_SECOND = 40e6;
const BASE_MEMORY = 150e6;
/** An MP4's index is in memory, with an object for each frame of picture and sound. */
const INDEX_MEMORY_PER_SECOND = 30e3;
const FRAMES_IN_MEMORY = 30;
const BITS_PER_PIXEL = 0.15;
const ENCODED_SOUND = ["aac", "mp3", "opus", "vorbis", "flac", "pcm_le"];

async function checkVideo(
  { track, encoding }: VideoPlan,
  facts: RecordingFacts,
  options: ConvertOptions,
): Promise<void> {
  if (!encoding) return;
  // A browser's encoder takes 8 bits of standard colour, and does not deinterlace.
  if (track.hdr || track.wideGamut || encoding.bits > 8) throw needsServer("Encoding HDR or 10-bit video");
  if (track.isInterlaced || track.isTransparent) throw needsServer("Encoding interlaced or transparent video");
  if (!facts.video?.canDecode) throw needsServer(`Decoding ${track.codec.toUpperCase()} video`);
  const mediabunny = await import("../../libraries/mediabunny.ts");
  const { width, height, quality } = videoOptions({ track, encoding }, options, mediabunny);
  if (!(await mediabunny.canEncodeVideo(videoCodecOf(encoding.codec), { width, height, quality }))) {
    throw needsServer(`Encoding ${encoding.codec.toUpperCase()} video of this size`);
  }
}

async function checkAudio({ track, encoding }: AudioPlan, { audios }: RecordingFacts): Promise<void> {
  if (!encoding) return;
  const { codec, sampleType } = encoding;
  if (!audios.find(({ ordinal }) => ordinal === track.ordinal)?.canDecode) {
    throw needsServer(`Decoding ${track.codec.toUpperCase()} sound`);
  }
  // Browsers differ in the order of channels, and their mixes clip.
  if (Math.max(track.channels, encoding.channels) > 2) throw needsServer("Encoding surround sound");
  // Samples pass through 32-bit floats, which hold 24 bits.
  if (sampleType === "s32" || sampleType === "f64") throw needsServer("Encoding sound of more than 24 bits");
  const { canEncodeAudio } = await import("../../libraries/mediabunny.ts");
  if (!ENCODED_SOUND.includes(codec) || (codec === "opus" && !(await canEncodeAudio(codec)))) {
    throw needsServer(`Encoding ${codec.toUpperCase()} sound`);
  }
}

/** Returns the plan that a server would follow. Throws if this browser cannot follow all of it. */
export async function planHere(facts: RecordingFacts, target: Format, options: ConvertOptions): Promise<MediaPlan> {
  const plan = planMedia(facts, target.id, options);
  const keepsFiles = facts.attachments > 0 && plan.container.cover === "attachment";
  if (plan.subtitles.length > 0 || keepsFiles) throw needsServer("Keeping subtitles and attached files");
  if (facts.chapters > 0 && plan.container.chapters) throw needsServer("Keeping chapters");
  if (facts.videoTracks > 1 && plan.container.video?.hasSeveralTracks)
    throw needsServer("Keeping several video tracks");
  // Mediabunny does not mark a copy as Dolby Vision. A server does in MKV, and refuses a picture that would look wrong.
  const losesDolbyVision = facts.video?.needsDolbyVision || (facts.video?.hasDolbyVision && target.id === "mkv");
  if (plan.video && losesDolbyVision) throw needsServer("Keeping Dolby Vision");
  if (plan.video) await checkVideo(plan.video, facts, options);
  for (const audio of plan.audios) await checkAudio(audio, facts);
  return plan;
}

function soundBytesPerSecond({ track, encoding }: AudioPlan): number {
  const { channels, sampleRate, sampleType } = encoding ?? track;
  if (encoding && !sampleType) return bitrateOf(encoding, false) * 125;
  return encoding || track.isLossless ? (channels * sampleRate * Number(sampleType?.slice(1))) / 8 : 16_000 * channels;
}

const pixelsOf = ({ video, clip }: MediaPlan): number =>
  video?.encoding ? video.track.width * video.track.height * video.track.frameRate * (clip.end - clip.start) : 0;

export function expectedBytes(plan: MediaPlan, inputBytes: number): number {
  const { video, audios, clip } = plan;
  if (!video?.encoding && audios.every(({ encoding }) => !encoding) && (video || inputBytes < 2 ** 26))
    return inputBytes;
  const sound = audios.reduce((sum, audio) => sum + soundBytesPerSecond(audio) * (clip.end - clip.start), 0);
  return sound + (video && !video.encoding ? inputBytes : (pixelsOf(plan) * BITS_PER_PIXEL) / 8);
}

export async function costOf(
  { content, facts }: KnownFile<RecordingFacts>,
  target: Format,
  options: ConvertOptions,
): Promise<Cost> {
  const plan = await planHere(facts, target, options);
  const { video, audios, clip } = plan;
  const soundSeconds = audios.filter(({ encoding }) => encoding).length * (clip.end - clip.start);
  const frames = video?.encoding ? video.track.width * video.track.height * 4 * FRAMES_IN_MEMORY : 0;
  const result = await sinkMemory(expectedBytes(plan, content.size));
  return {
    seconds:
      content.size / COPIED_BYTES_PER_SECOND +
      soundSeconds / SOUND_SECONDS_PER_SECOND +
      pixelsOf(plan) / PIXELS_PER_SECOND,
    memory: BASE_MEMORY + facts.duration * INDEX_MEMORY_PER_SECOND + frames + result,
    isWorse: facts.hasOtherTags,
  };
}
