import type { Header } from "@filewright/protocol/rules/picture/facts";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { animationOf } from "@filewright/protocol/rules/picture/frame-times";
import { ServiceError } from "../../../../errors.ts";
import { ProgramFailure } from "../../../../platform/sandbox/failure.ts";
import { joinNeeds, type Needs, optionalNeeds } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { factsOf } from "../../../facts.ts";
import { runDecoder } from "../../pipeline/decoding.ts";
import { keepsAnimation, type Page, type PictureStep, selectedPages } from "../../pipeline/step.ts";
import { copyCalsAsTiff } from "./cals.ts";

export const MAGICK_NEEDS: Needs = joinNeeds(
  { programs: ["convert"], apt: ["imagemagick", "libmagickcore-*.q16-*-extra"], brew: ["imagemagick-full"] },
  optionalNeeds({ programs: ["python3"] }),
);

/** The limit in Debian 12's ImageMagick policy, which set-up does not change. Debian 13 allows more. */
export const MAGICK_LONGEST_SIDE = 16_000;

/** Each is also the name of ImageMagick's reader. It is always passed, so a file's content cannot select another. */
export const MAGICK_READS: string[] = [
  ...["bmp", "cals", "cin", "cur", "dcx", "dds", "dpx", "exr", "hdr", "j2k", "jbig", "jng", "jp2"],
  ...["miff", "mng", "pam", "pbm", "pcx", "pfm", "pgm", "pict", "ppm", "psb", "psd", "ras"],
  ...["tim", "vicar", "viff", "wbmp", "xbm", "xcf", "xpm", "xwd"],
];

const PAGED = ["dcx", "miff", "pam", "pbm", "pgm", "ppm", "tiff", "tim", "viff"];
const FAX_HORIZONTAL_DENSITIES = [200, 203, 204];
/** These have their own brightness scale. Other formats keep their colours, so that sharp can apply their profile. */
const OWN_SCALE = ["cin", "exr", "hdr"];
/** ImageMagick does not notice when one of these is truncated. */
const TRUNCATION_UNNOTICED = ["exr", "psb", "psd"];
const CHECK_LENGTH = pythonCommand("families/picture/engines/imagemagick/check_length.py");
const POLICY_EXCEEDED = /exceeds limit|cache resources exhausted/;

/** The arguments that read a file as the pictures that a viewer would show: no layers and no smaller copies. */
async function magickInput(workspace: Workspace, format: string, path: string): Promise<string[]> {
  if (format === "cals") {
    const copy = workspace.pathFor("cals.tiff");
    await copyCalsAsTiff(path, copy);
    return [`tiff:${copy}`];
  }
  const file = `${format}:${path}`;
  // ImageMagick 7 treats an EXR's linear values as sRGB.
  if (format === "exr") return [`${file}[0]`, "-set", "colorspace", "RGB"];
  if (format === "xcf") return ["-background", "none", file, "-flatten"];
  if (format === "mng") return [file, "-coalesce"];
  return [PAGED.includes(format) ? file : `${file}[0]`];
}

export async function runMagick(workspace: Workspace, args: string[]): Promise<string> {
  try {
    return (await workspace.run(["convert", ...args])).stdout;
  } catch (error) {
    if (!(error instanceof ProgramFailure && POLICY_EXCEEDED.test(error.stderr))) throw error;
    throw new ServiceError(
      "limit_exceeded",
      `This picture is too large for its format here: the limit is ${MAGICK_LONGEST_SIDE} pixels a side and about 100 megapixels. Use PNG or TIFF.`,
    );
  }
}

function aspectOf(format: string, across: number, down: number): number | undefined {
  // Many programs put the size of the picture or of the screen where a PCX has its densities.
  const isUnreliable = (format === "pcx" || format === "dcx") && !FAX_HORIZONTAL_DENSITIES.includes(Math.round(across));
  return across > 0 && down > 0 && !isUnreliable ? down / across : undefined;
}

export async function describeWithMagick(workspace: Workspace, path: string, format: string): Promise<Header> {
  const input = await magickInput(workspace, format, path);
  // The size of layers and frames is known only after they are merged, which needs their pixels.
  const reading = ["xcf", "mng"].includes(format) ? input : ["-ping", ...input];
  const printed = await runMagick(workspace, [
    ...reading,
    "-format",
    "%w %h %A %z %[colorspace] %T %[resolution.x] %[resolution.y] %[orientation]\n",
    "info:",
  ]);
  const pictures = printed
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  const [width, height, alpha = "", depth, space = "", , across, down, orientation = ""] = pictures[0] ?? [];
  const isRotated = /^(Left|Right)/.test(orientation);
  const { colours, hdr = false } = traitsOf(format);
  const isBilevel = colours === "bilevel";
  const header: Header = {
    width: Number(isRotated ? height : width),
    height: Number(isRotated ? width : height),
    frames: 1,
    transparent: ["True", "Blend"].includes(alpha),
    colours: isBilevel ? "bilevel" : space.endsWith("Gray") ? "grey" : "full",
    deep: Number(depth) > 8 && !isBilevel,
    hdr,
    pixelAspect: aspectOf(format, Number(across), Number(down)),
  };
  if (pictures.length === 1) return header;
  if (format !== "mng") return { ...header, pages: pictures.length };
  return { ...header, ...animationOf(pictures.map((fields) => 10 * Number(fields[5]))) };
}

export function readWithMagick(step: PictureStep): Promise<Page[]> {
  const { input, workspace } = step;
  const { format, deep, colours } = factsOf("picture", input);
  return runDecoder(step, async () => {
    if (TRUNCATION_UNNOTICED.includes(format)) await workspace.run([...CHECK_LENGTH, format, input.path]);
    const path = workspace.pathFor(keepsAnimation(step) ? "frames.gif" : "pages.tiff");
    await runMagick(workspace, [
      ...(await magickInput(workspace, format, input.path)),
      "-auto-orient",
      ...(OWN_SCALE.includes(format) ? ["-colorspace", "sRGB"] : []),
      ...["-depth", colours === "bilevel" ? "1" : deep ? "16" : "8", "-compress", "none"],
      ...["-define", "quantum:format=unsigned", "-define", "tiff:alpha=unassociated", path],
    ]);
    return selectedPages(step).map((page) => ({ path, page }));
  });
}
