import type { ConvertOptions } from "@filewright/protocol";
import { ServiceError } from "../../errors.ts";

/** The part of a recording that is converted, in seconds. */
export interface Clip {
  start: number;
  end: number;
  isTrimmed: boolean;
}

export function clipOf(duration: number, { trim_start: start = 0, trim_end: end }: ConvertOptions): Clip {
  if (end !== undefined && end <= start) {
    throw new ServiceError("invalid_request", "“trim_end” must be later than “trim_start”.", { option: "trim_end" });
  }
  if (start >= duration) {
    const seconds = Number(duration.toFixed(2));
    const message = `“trim_start” lies past the end: the recording lasts ${seconds} seconds.`;
    throw new ServiceError("invalid_request", message, { option: "trim_start", seconds });
  }
  return { start, end: Math.min(end ?? duration, duration), isTrimmed: start > 0 || (end ?? duration) < duration };
}
