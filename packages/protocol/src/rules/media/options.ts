import type { Container } from "../../formats/traits/media.ts";
import type { ConvertOptionName } from "../../tools/convert.ts";
import { AUDIO_CODECS } from "./audio-codecs.ts";

export const TRIM: ConvertOptionName[] = ["trim_start", "trim_end"];

function soundOptions({ audio }: Container): ConvertOptionName[] {
  return AUDIO_CODECS[audio.codec].bitrates ? ["bitrate", "sample_rate", "channels"] : ["sample_rate", "channels"];
}

export function pictureOptions({ video }: Container): ConvertOptionName[] {
  const always: ConvertOptionName[] = ["quality", "width", "height", "frame_rate"];
  return video && video.codecs.length > 1 ? [...always, "codec"] : always;
}

/** The options that apply when a recording is converted to this container. */
export function recordingOptions(container: Container): ConvertOptionName[] {
  const sound = soundOptions(container);
  return container.video
    ? [...pictureOptions(container), ...TRIM, "mute", ...sound, "keep_metadata"]
    : [...sound, ...TRIM];
}
