import { splitName } from "@filewright/protocol/catalogue";
import { damagedFile } from "@filewright/protocol/rules/errors";
import type { AudioTrack, MediaFacts } from "@filewright/protocol/rules/media/facts";
import { isoFormat, matroskaFormat, oggFormat } from "@filewright/protocol/rules/media/identify";
import type { Input, InputTrack } from "mediabunny";
import { needsServer } from "../../errors.ts";
import { takeSample } from "../sample.ts";
import { countCuePoints } from "./cue-points.ts";
import { type Mediabunny, withRecording } from "./open.ts";
import { type Survey, survey } from "./survey.ts";
import { readTags } from "./tags/read.ts";
import { audioFacts, type Decodable, type DeviceVideoTrack, videoFacts } from "./track-facts.ts";

export interface RecordingFacts extends MediaFacts {
  video?: DeviceVideoTrack;
  audios: (AudioTrack & Decodable)[];
  /** The time in the file at which the recording starts. */
  origin: number;
  /** It has tags that cannot be read here. */
  hasOtherTags: boolean;
}

/** The demuxer of each signature, as FFmpeg names it. */
export const DEMUXERS: Record<string, string> = {
  mp4: "mov",
  mkv: "matroska",
  wav: "wav",
  mp3: "mp3",
  flac: "flac",
  ogg: "ogg",
};
const IDENTIFY: Record<string, typeof isoFormat> = { mp4: isoFormat, mkv: matroskaFormat, ogg: oggFormat };
/** An iPhone's spatial sound, beside its stereo track. A server cannot read it either. */
const SPATIAL_SOUND = "apac";

const LENGTH_TOLERANCE_SECONDS = 0.25;

async function readable<Track extends InputTrack>(tracks: Track[]): Promise<Track[]> {
  const known: Track[] = [];
  for (const track of tracks) {
    if (await track.getCodec()) known.push(track);
    else if ((await track.getInternalCodecId()) !== SPATIAL_SOUND) throw needsServer("This recording's codec");
  }
  return known;
}

async function describe(
  content: Blob,
  input: Input,
  mediabunny: Mediabunny,
  surveyed: Survey,
  isMp4: boolean,
): Promise<Omit<RecordingFacts, "format" | "demuxer">> {
  const [allVideos, allAudios] = await Promise.all([input.getVideoTracks(), input.getAudioTracks()]);
  if (allVideos.length < surveyed.videoTracks || allAudios.length < surveyed.sampleBits.length) {
    throw needsServer("This recording's codec");
  }
  const [[picture], sounds] = await Promise.all([readable(allVideos), readable(allAudios)]);
  const origin = Math.max(await input.getFirstTimestamp([...(picture ? [picture] : []), ...sounds]), 0);
  const video = picture && (await videoFacts(picture, origin, surveyed, mediabunny));
  const audios = await Promise.all(sounds.map((track) => audioFacts(track, origin, surveyed)));
  const metadata = await input.getMetadataTags();
  const { tags, others } = await readTags(content, metadata, isMp4);
  const files = Object.values(metadata.raw ?? {}).filter((value) => value instanceof mediabunny.AttachedFile);
  return {
    family: "media",
    origin,
    duration: Math.max(0, ...[video ?? [], audios].flat().map(({ end }) => end)),
    width: video?.width,
    height: video?.height,
    video,
    videoTracks: allVideos.length,
    audios,
    subtitles: surveyed.subtitles,
    chapters: surveyed.chapters || Object.keys(metadata.raw ?? {}).filter((key) => /^CHAP(TER\d+)?$/i.test(key)).length,
    covers: metadata.images?.length ?? 0,
    unreadable: allAudios.length - audios.length,
    attachments: files.filter(({ mimeType }) => !mimeType?.startsWith("image/")).length,
    tagNames: [...tags.keys(), ...others],
    hasOtherTags: others.length > 0,
  };
}

/** `signature` is the format that the first bytes suggest. The tracks decide among the formats that share it. */
export async function inspectRecording(content: Blob, signature: string): Promise<RecordingFacts> {
  const surveyed = await survey(content);
  const label = signature.toUpperCase();
  const found = await withRecording(content, async (input, mediabunny) => {
    if (!(await input.canRead())) throw damagedFile(label);
    // A server can tell how much is missing, and keep the rest.
    if (surveyed.isCutOff) throw needsServer("Reading a recording that is cut off");
    return describe(content, input, mediabunny, surveyed, signature === "mp4").catch((error: Error) => {
      throw error.constructor === Error || error instanceof RangeError ? damagedFile(label) : error;
    });
  });
  if (found.duration <= 0) throw damagedFile(label);
  // Mediabunny stops at damage without an error, and follows only simple edit lists. An MP3's length may be a guess.
  const difference = signature === "mp3" || !surveyed.seconds ? 0 : Math.abs(found.duration - surveyed.seconds);
  if (difference > LENGTH_TOLERANCE_SECONDS) throw needsServer("Reading a recording that is cut off or edited");
  const sample = await takeSample(content, content instanceof File ? splitName(content.name).extension : "");
  return {
    ...found,
    chapters: found.chapters || (signature === "wav" ? await countCuePoints(content) : 0),
    demuxer: DEMUXERS[signature] ?? signature,
    format: IDENTIFY[signature]?.(found, sample) ?? signature,
  };
}
