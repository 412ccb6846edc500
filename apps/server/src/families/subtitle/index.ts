import type { Warning } from "@filewright/protocol";
import { type Format, formatOf, SUBTITLE_FORMATS, warning } from "@filewright/protocol/catalogue";
import { damagedFile, ServiceError } from "../../errors.ts";
import { ensure, type Family } from "../family.ts";
import { describeSubtitles, SUBTITLE_NEEDS } from "./engines/subtitles/client.ts";
import type { SubtitleFacts } from "./facts.ts";
import { recogniseSubtitles } from "./recognise.ts";

const MAX_MEGABYTES = 32;

function losesStyling(facts: SubtitleFacts, { emphasis, colours, layout }: Format["subtitle"] = {}): boolean {
  const keepsLayout = layout === "tags" && formatOf(facts.format).subtitle?.layout !== "regions";
  return (
    (facts.hasEmphasis && !emphasis) ||
    (facts.hasColours && !colours) ||
    (facts.hasMixedColours && colours !== "any") ||
    (facts.hasPlaces && !layout) ||
    (facts.hasLayout && !keepsLayout)
  );
}

export const subtitleFamily: Family<SubtitleFacts> = {
  id: "subtitle",
  formats: SUBTITLE_FORMATS,
  needs: SUBTITLE_NEEDS,

  recognise: recogniseSubtitles,

  async inspect({ path, size, format }, workspace) {
    if (size > MAX_MEGABYTES * 2 ** 20) {
      throw new ServiceError("limit_exceeded", `Subtitle files may have up to ${MAX_MEGABYTES} MB. Split this one.`);
    }
    const facts = await describeSubtitles(workspace, { path, format: format.id });
    if (facts.cues === 0 && format.id === "srt") throw damagedFile("SRT");
    return facts;
  },

  refusal({ cues }) {
    if (cues > 0) return undefined;
    return new ServiceError("empty_file", "This subtitle file has no lines of text. Choose one that has content.");
  },

  losses(facts, { id, subtitle }, options) {
    const encoding = options.encoding ? undefined : facts.guessedEncoding;
    const losses: Warning[] = encoding ? [warning("encoding_guessed", { encoding })] : [];
    if (id === facts.format) return losses;
    if (losesStyling(facts, subtitle)) losses.push(warning("subtitle_styling_lost"));
    if (facts.hasOverlaps && subtitle?.oneCueAtATime) {
      losses.push(warning("subtitle_overlaps_lost", { format: id.toUpperCase() }));
    }
    if (id === "txt") losses.push(warning("subtitle_timing_lost"));
    else if (facts.lacksFrameRate && !options.frame_rate) losses.push(warning("frame_rate_assumed"));
    return losses;
  },

  verify({ source: { facts: before }, results, options }) {
    if (before.family !== "subtitle") return;
    for (const { facts: after } of results) {
      if (after.family !== "subtitle") continue;
      // Readers of some formats join or split cues that overlap.
      ensure(before.hasOverlaps ? after.cues > 0 : after.cues === before.cues, "some subtitles went missing");
      const isRetimed = before.hasOverlaps || (formatOf(before.format).subtitle?.countsFrames && options.frame_rate);
      const step = 1 / Math.min(options.frame_rate ?? 20, 20);
      ensure(isRetimed || Math.abs(after.lastStart - before.lastStart) <= step, "the subtitles' times changed");
    }
  },
};
