import { pathForFormat } from "../../families/examine.ts";
import { factsOf } from "../../families/facts.ts";
import { decoding } from "../../families/picture/decoding.ts";
import { MAGICK_LONGEST_SIDE, MAGICK_READS, magickInput, runMagick } from "../../families/picture/magick.ts";
import { ensureWhole } from "../../families/picture/pillow/index.ts";
import { byOptions, chosenPages, draft, keepsAnimation, render, sheetsOf } from "../../families/picture/render.ts";
import { SHARP_READS } from "../../families/picture/sharp/index.ts";
import { SHARP_WRITES, type Sheet } from "../../families/picture/sharp/requests.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../engine.ts";

/** These store light on a scale of their own. The rest keep their colours, for sharp to apply their profile. */
const OWN_SCALE = ["cin", "exr", "hdr"];
/** ImageMagick takes a cut-off file of these for a whole one. */
const UNCHECKED = ["exr", "psb", "psd"];

const TWO_TONES = ["-colorspace", "Gray", "-dither", "FloydSteinberg", "-remap", "pattern:gray50"];
const LINEAR = ["-type", "TrueColor", "-colorspace", "RGB"];

/** The flags for each target. Version 3 is the BMP that every program opens. */
const WRITES: Record<string, string[]> = {
  bmp: ["-define", "bmp:format=bmp3", "-compress", "none", "-type", "TrueColor"],
  dds: ["-define", "dds:compression=none"],
  dpx: [],
  exr: ["-colorspace", "RGB", "-compress", "zip"],
  fits: ["-colorspace", "Gray"],
  hdr: LINEAR,
  j2k: [],
  jbig: TWO_TONES,
  jp2: [],
  miff: [],
  pam: [],
  pbm: TWO_TONES,
  pcx: [],
  pfm: [],
  pgm: ["-colorspace", "Gray"],
  pict: [],
  ppm: [],
  psb: ["-compress", "RLE"],
  psd: ["-compress", "RLE"],
  ras: ["-type", "TrueColor"],
  wbmp: TWO_TONES,
  xbm: TWO_TONES,
  xpm: [],
  xwd: [],
};

function read(step: Step): Promise<Sheet[]> {
  const { input, workspace } = step;
  const { format, deep, colours } = factsOf("picture", input);
  return decoding(step, async () => {
    if (UNCHECKED.includes(format)) await ensureWhole(workspace, input.path, format);
    const path = pathForFormat(workspace, keepsAnimation(step) ? "gif" : "tiff");
    await runMagick(workspace, [
      ...magickInput(format, input.path),
      "-auto-orient",
      ...(OWN_SCALE.includes(format) ? ["-colorspace", "sRGB"] : []),
      // A telescope's readings fill a small part of their range, and would show as black.
      ...(format === "fits" && deep ? ["-auto-level"] : []),
      ...["-depth", colours === "bilevel" ? "1" : deep ? "16" : "8", "-compress", "none"],
      ...["-define", "quantum:format=unsigned", "-define", "tiff:alpha=unassociated", path],
    ]);
    return chosenPages(step).map((page) => ({ path, page }));
  });
}

async function write(step: Step): Promise<StepOutput[]> {
  const { target, options, workspace } = step;
  const outputs: StepOutput[] = [];
  for (const source of await draft(step, sheetsOf(step), { longestSide: MAGICK_LONGEST_SIDE })) {
    const path = pathForFormat(workspace, target.id);
    // For JPEG 2000, ImageMagick takes this as a signal-to-noise ratio in decibels.
    const quality = options.quality && options.quality < 100 ? ["-quality", `${20 + options.quality / 4}`] : [];
    const flags = [...(WRITES[target.id] ?? []), ...quality];
    await runMagick(workspace, [`png:${source}`, "-strip", ...flags, `${target.id}:${path}`]);
    outputs.push({ path });
  }
  return outputs;
}

export const imageMagickEngine: Engine = {
  id: "imagemagick",
  name: "ImageMagick",
  licence: "ImageMagick",
  needs: { programs: ["convert"], apt: ["imagemagick", "libmagickcore-6.q16-6-extra"], brew: ["imagemagick"] },
  routes: [
    ...byOptions(SHARP_WRITES).map((targets) => ({
      ...targets,
      from: MAGICK_READS,
      loss: LOSS.slight,
      convert: async (step: Step) => render(step, await read(step)),
    })),
    ...byOptions(Object.keys(WRITES)).map((targets) => ({
      ...targets,
      from: SHARP_READS,
      loss: LOSS.slight,
      convert: write,
    })),
  ],
};
