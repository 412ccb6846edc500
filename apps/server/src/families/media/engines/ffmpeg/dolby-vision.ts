import { ServiceError } from "../../../../errors.ts";

/** Without Dolby's decoder, such a picture is purple and green. */
export function dolbyVisionRefusal(): ServiceError {
  const message =
    "This video is Dolby Vision without an HDR10 or HLG picture, which is unsupported: its colours would be wrong. " +
    "Choose MKV with no other options, which copies it, or use another version of the video.";
  return new ServiceError("unsupported_conversion", message);
}
