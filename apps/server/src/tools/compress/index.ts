import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { examineResult, unlock } from "../../families/examine.ts";
import { ensure } from "../../families/family.ts";
import { compressPdf } from "../../families/pdf/engines/pdf-pages/compress.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { sharpEngine } from "../../families/picture/engines/sharp/index.ts";
import { known, type Tool } from "../tool.ts";
import { compressPicture } from "./picture.ts";
import { withoutLocation } from "./without-location.ts";

const LIGHT_BYTES = 5 * 2 ** 20;
/** A small file can contain a very large picture. */
const LIGHT_PIXELS = 16e6;

export const compressTool: Tool<"compress"> = {
  name: "compress",
  engines: [pdfPagesEngine, sharpEngine],

  checkInput(input) {
    const { facts } = known(input);
    if (!["pdf", "png", "apng", "jpeg"].includes(facts.format)) {
      const message = `Compressing ${facts.format.toUpperCase()} files is unsupported. Choose a PDF, a PNG or a JPEG.`;
      throw new ServiceError("unsupported_conversion", message);
    }
  },

  admit({ inputs, options }) {
    const { facts, size } = known(inputs[0]);
    if (facts.locked && !options.password) throw passwordRequired();
    const pixels = facts.family === "picture" ? facts.width * facts.height * facts.frames : 0;
    return size <= LIGHT_BYTES && pixels <= LIGHT_PIXELS ? "light" : "heavy";
  },

  async run(run) {
    const { inputs, options, workspace } = run;
    const file = await unlock(workspace, known(inputs[0]), options.password);
    const { format } = file.facts;
    const name = renamed(file.name, format === "apng" && /\.png$/i.test(file.name) ? "png" : format);
    const path = await (format === "pdf" ? compressPdf : compressPicture)(run, file);

    const result =
      path === file.path
        ? (format !== "pdf" && (await withoutLocation(workspace, file))) || file
        : await examineResult(workspace, { path, name, format, password: options.password });
    const isChanged = result !== file;
    ensure(result.facts.pages === file.facts.pages, "pages are missing from it");
    if (isChanged && file.facts.family === "pdf" && file.facts.signed) workspace.warn(warning("pdf_signature_lost"));
    if (options.max_bytes && result.size > options.max_bytes) {
      // Rounded up, so that the result never seems to have met its target.
      const inKilobytes = { max_kb: options.max_bytes / 1000, size_kb: Math.ceil(result.size / 100) / 10 };
      workspace.warn(
        warning("target_size_missed", { max_bytes: options.max_bytes, size: result.size, ...inKilobytes }),
      );
    } else if (!isChanged) workspace.warn(warning("already_compact"));
    return [{ path: result.path, name, format }];
  },
};
