import { type Format, fieldParams, warning } from "../../catalogue.ts";
import type { ConvertOptions, Warning } from "../../index.ts";
import type { AudioPlan } from "./audio.ts";
import type { MediaFacts, VideoTrack } from "./facts.ts";
import { gifShape } from "./frame-size.ts";
import { type MediaPlan, planMedia, videosOf } from "./plan.ts";
import { supportsTag, tagsLost } from "./tags.ts";
import type { VideoPlan } from "./video.ts";

/** Each loss is listed with the condition under which it happens. */
type Possible = (Warning | false | undefined | null)[];

function audioLosses({ track, encoding }: AudioPlan, target: Format, options: ConvertOptions): Possible {
  if (!encoding) return [];
  const { channels, sampleRate, bitrate, sampleType } = encoding;
  const adjusted = (option: "channels" | "sample_rate" | "bitrate", value?: number): Warning | false =>
    value !== undefined &&
    (options[option] ?? value) !== value &&
    warning("option_adjusted", { format: target.id.toUpperCase(), ...fieldParams("convert", option), value });
  return [
    !options.channels && channels < track.channels && warning("channels_reduced", { channels }),
    // A video's sound is expected to be compressed, unless it was recorded in more than 16 bits.
    (target.kind === "audio" || track.sampleType !== "s16") &&
      track.isLossless &&
      !sampleType &&
      warning("lossless_lost"),
    sampleType && sampleType !== track.sampleType && warning("sample_depth_reduced", { bits: sampleType.slice(1) }),
    adjusted("channels", channels),
    adjusted("sample_rate", sampleRate),
    adjusted("bitrate", bitrate),
  ];
}

/** Tone-mapping has a warning of its own. */
function depthLoss(track: VideoTrack, bits: number): Warning | false {
  return !track.hdr && (track.bits ?? 8) > bits && warning("video_depth_reduced", { bits });
}

function videoTrackLosses({ track, encoding }: VideoPlan, format: string, asked?: number): Possible {
  const rate = encoding?.frameRate ?? 0;
  return [
    encoding && track.hdr && warning("hdr_tone_mapped"),
    encoding && depthLoss(track, encoding.bits),
    encoding && track.isTransparent && !encoding.keepsTransparency && warning("video_transparency_lost"),
    Math.abs((asked ?? rate) - rate) > 0.01 &&
      warning("option_adjusted", { format, ...fieldParams("convert", "frame_rate"), value: Number(rate.toFixed(3)) }),
  ];
}

function videoLosses(facts: MediaFacts, plan: MediaPlan, format: string, asked?: number): Possible {
  const { video, subtitles, container } = plan;
  if (!video) return [];
  const count = facts.videoTracks;
  return [
    count > 1 && !container.video?.hasSeveralTracks && warning("video_tracks_lost", { count }),
    subtitles.length < facts.subtitles.length && warning("subtitle_tracks_lost", { format }),
    subtitles.some(({ track, codec }) => track.codec === "ass" && (codec ?? "ass") !== "ass") &&
      warning("subtitle_styling_lost"),
    ...videosOf(plan).flatMap((each) => videoTrackLosses(each, format, asked)),
  ];
}

function containerLosses(facts: MediaFacts, target: Format, options: ConvertOptions): Possible {
  const plan = planMedia(facts, target.id, options);
  const { container, audios } = plan;
  const format = target.id.toUpperCase();
  const count = facts.audios.length;
  return [
    facts.unreadable > 0 && warning("track_unreadable"),
    ...videoLosses(facts, plan, format, options.frame_rate),
    container.audio.oneTrack && audios.length > 0 && count > 1 && warning("audio_tracks_lost", { count }),
    ...audios.flatMap((audio) => audioLosses(audio, target, options)),
    facts.chapters > 0 && !container.chapters && warning("chapters_lost", { format }),
    Boolean(facts.covers) && !container.cover && warning("cover_art_lost", { format }),
    tagsLost(facts.tagNames?.filter((name) => !supportsTag(container, name)) ?? [], format),
  ];
}

function gifLosses(facts: MediaFacts, video: VideoTrack, options: ConvertOptions): Possible {
  const { width, frameRate } = gifShape(video, options);
  const isSmaller = width < video.width && !options.width && !options.height;
  return [
    facts.audios.length > 0 && warning("sound_lost", { format: "GIF" }),
    facts.subtitles.length > 0 && warning("subtitle_tracks_lost", { format: "GIF" }),
    (isSmaller || frameRate < (options.frame_rate ?? video.frameRate)) && warning("gif_reduced"),
  ];
}

function pictureLosses(facts: MediaFacts, video: VideoTrack, target: Format, options: ConvertOptions): Possible {
  return [
    ...(target.id === "gif" ? gifLosses(facts, video, options) : [warning("single_frame")]),
    video.hdr && warning("hdr_tone_mapped"),
    depthLoss(video, target.id === "png" ? 16 : 8),
    video.isTransparent && target.id !== "png" && warning("video_transparency_lost"),
  ];
}

function possibleLosses(facts: MediaFacts, target: Format, options: ConvertOptions): Possible {
  const { video } = facts;
  if (target.container) return containerLosses(facts, target, options);
  if (video && target.kind === "raster") return pictureLosses(facts, video, target, options);
  const hasStyles = facts.subtitles.some(({ codec }) => codec === "ass");
  return [
    facts.subtitles.some(({ isText }) => !isText) &&
      warning("subtitle_tracks_lost", { format: target.id.toUpperCase() }),
    hasStyles && target.id !== "ass" && warning("subtitle_styling_lost"),
  ];
}

export function mediaLosses(facts: MediaFacts, target: Format, options: ConvertOptions): Warning[] {
  const possible = [facts.isCutShort && warning("recording_cut_short"), ...possibleLosses(facts, target, options)];
  const losses = possible.flatMap((loss) => loss || []);
  // Several tracks may have the same loss.
  return [...new Map(losses.map((loss) => [loss.message, loss])).values()];
}
