import type { ConvertOptions } from "@filewright/protocol";
import {
  type Goal,
  goesByPages,
  higherResolution,
  ignoredShape,
  withoutEnlarging,
} from "@filewright/protocol/rules/prepare/goal";
import { needsServer } from "../../errors.ts";
import type { Cost } from "../../families/family.ts";
import { familyOf } from "../../families/index.ts";
import { editingCost } from "../../families/pdf/cost.ts";
import { pictureCost } from "../../families/picture/cost.ts";
import { PICTURE_TARGETS } from "../../families/picture/encode/index.ts";
import { inspectPicture, isPicture } from "../../families/picture/inspect.ts";
import { convert, costOf } from "../convert/converter.ts";
import { preparePdf } from "./pdf.ts";
import { keepsPixels, type PictureSource, preparePicture } from "./picture.ts";
import { applicable, type Source, tooLargeHere, type Work } from "./source.ts";

/** A search for a size encodes a picture about this often. */
const TRIES = 4;

const isDrawn = ({ facts }: Source, { target }: Goal): boolean => facts.format === "pdf" && goesByPages(facts, target);

/** The options with which a PDF's pages are drawn. The others apply to the pictures. */
function drawingOptions({ password }: Source, { pages, resolution }: ConvertOptions): ConvertOptions {
  return { ...(pages && { pages }), ...(resolution && { resolution }), ...(password && { password }) };
}

function optionsFor({ facts, password }: Source, { target, options }: Goal): ConvertOptions {
  return { ...applicable(facts, { target, options: withoutEnlarging(facts, options) }), ...(password && { password }) };
}

/** An archive has no conversions here, so it can only be passed on. */
const isPassedOn = ({ facts, password }: Source, { target }: Goal): boolean =>
  target === facts.format && !password && !familyOf(target)?.conversions;

async function pictureCostFor(source: PictureSource, goal: Goal): Promise<Cost> {
  const { content, facts } = source;
  const isKept = keepsPixels(source, goal) && content.size <= goal.maxBytes;
  // A JPEG or a PNG can always lose its location. Another picture may have to be encoded again.
  if (
    isKept &&
    (["jpeg", "png"].includes(facts.format) || facts.frames > 1 || facts.hdr || !PICTURE_TARGETS.includes(facts.format))
  ) {
    return { seconds: 0.05, memory: 4 * content.size };
  }
  const options = optionsFor(source, goal);
  const plain = await costOf(source, goal.target, options);
  // A file often grows in another format.
  if (isKept || goal.maxBytes > 4 * facts.width * facts.height) return plain;
  const encoded = goal.target === "pdf" && content.size > goal.maxBytes / 10 ? { quality: 88, ...options } : options;
  return pictureCost(source, goal.target, encoded, { tries: content.size > goal.maxBytes ? TRIES : 1 });
}

/** Throws if the file cannot reach the goal here. */
export async function costOfFile(source: Source, goal: Goal): Promise<Cost> {
  const { content, facts } = source;
  if (isPicture(source)) return pictureCostFor(source, goal);
  if (isDrawn(source, goal)) {
    if (!PICTURE_TARGETS.includes(goal.target)) return costOf(source, goal.target, {});
    const drawing = await costOf(source, "png", drawingOptions(source, goal.options));
    return { ...drawing, seconds: 2 * drawing.seconds };
  }
  const options = optionsFor(source, goal);
  const isSame = goal.target === facts.format && Object.keys(options).length === 0;
  if (isSame && content.size > goal.maxBytes) throw tooLargeHere(goal.target);
  if (isPassedOn(source, goal)) return { seconds: 0, memory: 0 };
  if (isSame && facts.format === "pdf") return editingCost([source]);
  if (goesByPages(facts, goal.target) || (goal.target === "pdf" && facts.format !== "pdf")) {
    throw needsServer(`Converting ${facts.format.toUpperCase()} to ${goal.target.toUpperCase()}`);
  }
  const cost = await costOf(source, goal.target, options);
  // A video that is too large mostly stays so, and the work would be lost.
  return content.size > goal.maxBytes && facts.width ? { ...cost, isWorse: true } : cost;
}

async function prepareDrawn(work: Work, source: Source, goal: Goal): Promise<Blob[]> {
  const drawAt = async (changes: ConvertOptions): Promise<PictureSource[]> => {
    const files = await convert(source, "png", drawingOptions(source, { ...goal.options, ...changes }), work);
    const pictures: PictureSource[] = [];
    for (const content of files)
      pictures.push({ content, name: source.name, facts: await inspectPicture(content, "png") });
    return pictures;
  };
  const usual = await drawAt({});
  const resolution = higherResolution(
    usual.map(({ facts }) => facts),
    goal.options,
  );
  const { pages: _, ...options } = goal.options;
  const results: Blob[] = [];
  for (const picture of resolution ? await drawAt({ resolution }) : usual) {
    results.push(...(await preparePicture(work, { ...picture }, { ...goal, options })));
  }
  return results;
}

/** Makes one file what the goal asks for. A file of several pages may become several pictures. */
export async function prepareFile(work: Work, source: Source, goal: Goal): Promise<Blob[]> {
  ignoredShape(source.facts, goal).forEach(work.warn);
  if (goal.target === "pdf") return [await preparePdf(work, [source], goal)];
  if (isPicture(source)) return preparePicture(work, source, goal);
  if (isDrawn(source, goal)) return prepareDrawn(work, source, goal);
  const results = isPassedOn(source, goal)
    ? [source.content]
    : await convert(source, goal.target, optionsFor(source, goal), work);
  if (results.some(({ size }) => size > goal.maxBytes)) throw tooLargeHere(goal.target);
  return results;
}
