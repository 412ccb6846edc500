import { compressionWarnings } from "@filewright/protocol/rules/compression-warnings";
import { renamed } from "@filewright/protocol/rules/output-name";
import { isCompressiblePicture } from "@filewright/protocol/rules/picture/compress";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { unlock } from "../../families/examine.ts";
import type { Facts, StagedFile } from "../../families/facts.ts";
import { leastEncodingSeconds } from "../../families/media/plan/least-encoding-seconds.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { compressPdf } from "../../families/pdf/engines/pdf-pages/compress.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { sharpEngine } from "../../families/picture/engines/sharp/index.ts";
import { known, type Tool, type ToolRun } from "../tool.ts";
import { compressOffice, isOfficePackage } from "./office.ts";
import { compressPicture } from "./picture.ts";
import { compressRecording, optionsAtLevel, recordingTarget } from "./recording.ts";

const LIGHT_BYTES = 5 * 2 ** 20;
/** A small file can contain a very large picture. */
const LIGHT_PIXELS = 16e6;
const LIGHT_SOUND_SECONDS = 300;

/** Returns a verified result, or `file` itself if it cannot be made smaller. */
type Compressor = (run: ToolRun<"compress">, file: StagedFile) => Promise<StagedFile>;

const compressPages: Compressor = async (run, file) => {
  const path = await compressPdf(run, file);
  if (path === file.path) return file;
  return verifyRewritten(run.workspace, file, { path, name: file.name, password: run.options.password });
};

function compressorOf({ family, format }: Facts): Compressor {
  if (format === "pdf") return compressPages;
  if (isCompressiblePicture(format)) return compressPicture;
  if (family === "media") return compressRecording;
  if (isOfficePackage(format)) return compressOffice;
  const message = `Compressing ${format.toUpperCase()} files is unsupported. Choose a PDF, a JPEG, PNG, WebP, AVIF or GIF picture, a video, a sound file, or a DOCX, PPTX or XLSX file.`;
  throw new ServiceError("unsupported_conversion", message);
}

export const compressTool: Tool<"compress"> = {
  name: "compress",
  engines: [pdfPagesEngine, sharpEngine],

  checkInput(input, converter) {
    const { facts } = known(input);
    compressorOf(facts);
    if (facts.family === "media") converter.plan(facts, recordingTarget(facts));
  },

  admit({ inputs, options }) {
    const { facts, size } = known(inputs[0]);
    if (facts.locked && !options.password) throw passwordRequired();
    if (facts.family === "media" && (facts.video || facts.duration > LIGHT_SOUND_SECONDS)) return "heavy";
    const pixels = facts.family === "picture" ? facts.width * facts.height * facts.frames : 0;
    return size <= LIGHT_BYTES && pixels <= LIGHT_PIXELS ? "light" : "heavy";
  },

  leastSeconds({ inputs }) {
    const { facts, size } = known(inputs[0]);
    if (facts.family !== "media") return 0;
    return leastEncodingSeconds(facts, recordingTarget(facts), optionsAtLevel(facts, size, "high"));
  },

  async run(run) {
    const { inputs, options, workspace } = run;
    const file = await unlock(workspace, known(inputs[0]), options.password);
    const result = await compressorOf(file.facts)(run, file);
    compressionWarnings(result.size, result === file, options.max_bytes).forEach(workspace.warn);
    const { format } = result.facts;
    const name = renamed(file.name, format === "apng" && /\.png$/i.test(file.name) ? "png" : format);
    return [{ path: result.path, name, format }];
  },
};
