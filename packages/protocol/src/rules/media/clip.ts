import type { ConvertOptions } from "../../index.ts";
import { ServiceError } from "../errors.ts";

/** The part of a recording that is converted, in seconds. */
export interface Clip {
  start: number;
  end: number;
  isTrimmed: boolean;
}

export function clipOf(duration: number, { trim_start: start = 0, trim_end: end }: ConvertOptions): Clip {
  if (end !== undefined && end <= start) {
    const params = {
      option: "trim_end",
      reason: "end_before_start",
      visitor_text: "“End at” must be later than “Start at”.",
    };
    throw new ServiceError("invalid_request", "“trim_end” must be later than “trim_start”.", params);
  }
  if (start >= duration) {
    const seconds = Number(duration.toFixed(2));
    const message = `“trim_start” lies past the end: the recording lasts ${seconds} seconds.`;
    throw new ServiceError("invalid_request", message, {
      option: "trim_start",
      seconds,
      reason: "start_past_end",
      visitor_text: `“Start at” lies past the end: the recording lasts ${seconds} seconds.`,
    });
  }
  return { start, end: Math.min(end ?? duration, duration), isTrimmed: start > 0 || (end ?? duration) < duration };
}
