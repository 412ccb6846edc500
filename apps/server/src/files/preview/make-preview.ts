import type { PreviewReply } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { planPlayback } from "@filewright/protocol/rules/media/playback";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import type { Facts, StagedFile } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { measurePages } from "../../families/pdf/preview/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { asPdf } from "../../tools/as-pdf.ts";
import type { Converter } from "../../tools/convert/converter.ts";

/** Enough for a laptop's dense screen. */
const PICTURE_PIXELS = 5e6;
/** A tall picture keeps this width, so that its text can be read. */
const READABLE_WIDTH = 1280;
const ANIMATION_PIXELS = 40e6;
const WEBP_MAX_SIDE = 16_383;
/** A drawing has no pixels of its own, so a small one is drawn for a dense screen too. */
const MAX_VECTOR_SCALE = 4;

export type Look = Omit<PreviewReply, "id" | "name">;

export interface MadePreview {
  look: Look;
  mime: string;
  /** Left out if the file is used as it is. */
  path?: string;
}

interface Making {
  workspace: Workspace;
  converter: Converter;
  file: StagedFile;
  password?: string;
}

export function canPreview(facts: Facts, converter: Converter): boolean {
  if (facts.format === "pdf" || facts.family === "media") return true;
  return converter.offers(facts).some(({ target }) => target.id === (isOnePicture(facts) ? "webp" : "pdf"));
}

function isOnePicture(facts: Facts): facts is PictureFacts {
  return facts.family === "picture" && (facts.pages ?? 1) === 1;
}

async function ofDocument({ workspace, converter, file, password }: Making): Promise<MadePreview> {
  const isPdf = file.facts.format === "pdf";
  const pdf = isPdf ? file : await asPdf(workspace, converter, file, password);
  const { pages, path } = await measurePages(workspace, pdf.path, isPdf ? password : undefined);
  return { look: { kind: "pages", pages }, mime: "application/pdf", path: path === file.path ? undefined : path };
}

async function ofPicture({ workspace, converter, file }: Making, facts: PictureFacts): Promise<MadePreview> {
  const { width, height, frames, format } = facts;
  const scale = Math.min(
    formatOf(format).kind === "vector" ? MAX_VECTOR_SCALE : 1,
    Math.max(Math.sqrt(PICTURE_PIXELS / (width * height)), READABLE_WIDTH / width),
    Math.sqrt(ANIMATION_PIXELS / frames / (width * height)),
    WEBP_MAX_SIDE / Math.max(width, height),
  );
  // With options, a WebP is drawn again too, and never passed on as it came.
  const options = { width: Math.max(1, Math.floor(width * scale)), quality: 85 };
  const [picture] = await converter.convert(workspace, file, "webp", options);
  ensure(picture, "the converter wrote nothing");
  return { look: { kind: "picture", pages: [{ width, height }] }, mime: "image/webp", path: picture.path };
}

async function ofRecording({ workspace, converter, file }: Making, facts: MediaFacts): Promise<MadePreview> {
  const { video } = facts;
  const look: Look = video
    ? { kind: "video", pages: [{ width: video.width, height: video.height }] }
    : { kind: "audio", pages: [] };
  const playback = planPlayback(facts);
  if ("type" in playback) return { look, mime: playback.type };
  const { target, options } = playback;
  const [recording] = await converter.convert(workspace, file, target, options);
  ensure(recording, "the converter wrote nothing");
  return { look: { ...look, excerpt: options.trim_end }, mime: formatOf(target).mime, path: recording.path };
}

/** Brings a file that `canPreview` into a form that is safe and quick to show. */
export function makePreview(making: Making): Promise<MadePreview> {
  const { facts } = making.file;
  if (facts.family === "media") return ofRecording(making, facts);
  return isOnePicture(facts) ? ofPicture(making, facts) : ofDocument(making);
}
