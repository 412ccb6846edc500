import type { WarningDeclarations } from "./declaration.ts";

export const MEDIA_WARNINGS = {
  sound_lost: { label: "Loses sound", message: "{format} cannot hold sound, so it was left out." },
  audio_tracks_lost: {
    label: "Keeps one audio track",
    message: "Only the main one of {count} audio tracks was kept. Choose MKV or MKA to keep them all.",
  },
  video_tracks_lost: { label: "Keeps one video track", message: "Only the first of {count} video tracks was kept." },
  track_unreadable: {
    label: "Loses a track",
    message: "A track that is copy-protected or uses an unknown codec was left out.",
  },
  subtitle_tracks_lost: {
    label: "Loses subtitles",
    message: "{format} cannot hold some or all of these subtitles, so they were left out. MKV keeps the most.",
  },
  chapters_lost: { label: "Loses chapters", message: "{format} cannot hold chapters, so they were left out." },
  cover_art_lost: { label: "Loses cover art", message: "The cover art could not be kept in {format}." },
  audio_tags_lost: { label: "Loses tags", message: "{format} cannot hold these tags, so they were left out: {tags}." },
  device_tags_lost: {
    label: "Loses tags",
    message: "These tags could not be copied on this device: {tags}. A server can keep them.",
  },
  channels_reduced: { label: "Fewer channels", message: "The sound was mixed down to {channels} channels." },
  lossless_lost: {
    label: "No longer lossless",
    message: "The lossless sound was compressed. Choose FLAC, ALAC or WAV to keep every sample.",
    level: "note",
  },
  sample_depth_reduced: { label: "Fewer bits", message: "The sound was reduced to {bits} bits a sample." },
  video_depth_reduced: { label: "Fewer colour bits", message: "The picture was reduced to {bits} bits a colour." },
  hdr_tone_mapped: { label: "Loses HDR", message: "The HDR picture was tone-mapped to standard range." },
  video_transparency_lost: { label: "Loses transparency", message: "Transparent parts of the video are now white." },
  gif_reduced: {
    label: "Smaller or fewer frames",
    message: "The GIF has a smaller size or frame rate than the video. Set a width or a frame rate to change that.",
  },
  single_frame: { label: "One frame only", message: "This is one frame of the video. Set “Start at” to pick another." },
  option_adjusted: {
    label: "Adjusts an option",
    message: "{format} does not allow that value of “{option}”, so {value} was used.",
    visitorText: "{format} does not allow that value of “{option}”, so {value} was used.",
  },
  damage_concealed: {
    label: "Has damaged parts",
    message: "Parts of this file could not be decoded, so the result may have glitches.",
  },
  recording_cut_short: {
    label: "Ends early",
    message: "This file is cut off before its end, so the result ends early too.",
  },
  no_speech: { label: "No speech", message: "No speech was heard in this recording, so the transcript is empty." },
  subtitle_styling_lost: {
    label: "Loses styling",
    message: "Some of the subtitles' styling, such as colours, positions or italics, was left out.",
  },
  subtitle_timing_lost: { label: "Loses timing", message: "Plain text keeps the words, but not their times." },
  subtitle_overlaps_lost: {
    label: "Loses overlaps",
    message: "{format} shows one line at a time, so overlapping lines end earlier.",
  },
  frame_rate_assumed: {
    label: "Assumes a frame rate",
    message: "These subtitles count frames but name no frame rate, so 23.976 was assumed. Set one if they drift.",
  },
  video_scaled_down: { label: "Fewer pixels", message: "The video was scaled down to {width} × {height} pixels." },
  sound_made_mono: { label: "Becomes mono", message: "The sound was mixed down to one channel." },
} satisfies WarningDeclarations;
