import type { Cost } from "../families/family.ts";

/** In bytes a second. */
export interface Line {
  up: number;
  down: number;
}

export interface Race {
  cost: Cost;
  /** The bytes of the inputs, and those that the server does not have yet. */
  bytes: number;
  unsentBytes: number;
  hasCodecs: boolean;
  isPhone: boolean;
}

const MEGABIT = 125_000;
const USUAL_LINE: Line = { up: 20 * MEGABIT, down: 100 * MEGABIT };
/** Chromium reports no more than this, so a line at this figure may be any faster one. */
const HIGHEST_REPORTED_MEGABITS = 10;
/** A smaller upload measures the delay of a request, and not the line. */
const MEASURABLE_BYTES = 1e6;
/** A typical job's codecs, compressed. */
const CODEC_BYTES = 700_000;
const PHONE_SLOWNESS = 3;
/** A server's native code uses several cores. */
const SERVER_SLOWNESS = 0.3;
/** The requests of a job, and an engine's start. */
const SERVER_DELAY_SECONDS = 1;
/** The estimates are rough, and a file is better kept than sent. */
const SECONDS_WORTH_AN_UPLOAD = 2;

export function isServerSooner({ cost, bytes, unsentBytes, hasCodecs, isPhone }: Race, { up, down }: Line): boolean {
  const onDevice = cost.seconds * (isPhone ? PHONE_SLOWNESS : 1) + (hasCodecs ? 0 : CODEC_BYTES / down);
  // A result is taken to be as large as its inputs.
  const onServer = SERVER_DELAY_SECONDS + unsentBytes / up + cost.seconds * SERVER_SLOWNESS + bytes / down;
  return onServer + SECONDS_WORTH_AN_UPLOAD < onDevice;
}

/** Knows the connection's speed from the browser's report and from this page's uploads. */
export class LineMeter {
  #measuredUp: number | undefined;

  get line(): Line {
    const { downlink = 0 } = (navigator as { connection?: { downlink?: number } }).connection ?? {};
    const isSlow = downlink > 0 && downlink < HIGHEST_REPORTED_MEGABITS;
    const known = isSlow ? { up: (downlink * MEGABIT) / 2, down: downlink * MEGABIT } : USUAL_LINE;
    const up = this.#measuredUp;
    return up ? { up, down: Math.max(up, known.down) } : known;
  }

  /** Returns a listener for one upload's progress. It starts timing at the first report, since uploads wait in line. */
  watch(size: number): (fraction: number) => void {
    let first: { at: number; fraction: number } | undefined;
    return (fraction) => {
      const at = performance.now();
      first ??= { at, fraction };
      const sent = (fraction - first.fraction) * size;
      if (sent >= MEASURABLE_BYTES && at > first.at) this.#measuredUp = (sent / (at - first.at)) * 1000;
    };
  }
}
