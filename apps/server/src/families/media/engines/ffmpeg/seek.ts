import type { Clip } from "@filewright/protocol/rules/media/clip";

/** These have no index, so a seek lands between key frames, where nothing can be decoded. */
const UNINDEXED = ["mpegts", "mpeg"];
const LONGEST_KEY_FRAME_GAP = 15;

/**
 * Input options that make `start` time zero. Earlier frames are still decoded, because the frame that is shown
 * at that moment may be much older. `pictureFilters` with a frame rate then drops them.
 */
export function seekPictureArguments(demuxer: string, start: number): string[] {
  if (start === 0) return [];
  const lead = UNINDEXED.includes(demuxer) ? Math.min(start, LONGEST_KEY_FRAME_GAP) : 0;
  return ["-noaccurate_seek", "-ss", (start - lead).toFixed(6), "-itsoffset", (-lead).toFixed(6)];
}

export function clipArguments(demuxer: string, clip: Clip, hasPicture: boolean): { input: string[]; output: string[] } {
  const length = clip.isTrimmed ? ["-t", (clip.end - clip.start).toFixed(6)] : [];
  if (clip.start === 0) return { input: [], output: length };
  if (!hasPicture) return { input: ["-ss", clip.start.toFixed(6)], output: length };
  // The second seek drops the sound and the subtitles from before the cut.
  return { input: seekPictureArguments(demuxer, clip.start), output: ["-ss", "0", ...length] };
}
