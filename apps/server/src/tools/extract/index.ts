import { findFormat } from "@filewright/protocol/catalogue";
import { archivesEngine } from "../../engines/archives/index.ts";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { isSmall } from "../../families/archive/cost.ts";
import { containerOf } from "../../families/archive/signatures.ts";
import { extractArchive } from "../../families/archive/unpack.ts";
import { takeSample } from "../../families/detect.ts";
import { known, type Tool } from "../tool.ts";

const LIGHT_BYTES = 100 * 2 ** 20;
/** For a file whose contents are not known, such as a comic or a document. */
const LIGHT_PACKED_BYTES = 2 * 2 ** 20;

function notAnArchive(): ServiceError {
  const message = "Extracting this file is unsupported: it is not an archive. Choose a ZIP, RAR, 7z or TAR file.";
  return new ServiceError("unsupported_conversion", message);
}

export const extractTool: Tool<"extract"> = {
  name: "extract",
  inputs: { min: 1, max: 1 },
  engines: [archivesEngine],

  admit({ inputs: [input], options }) {
    const format = input?.findings.format;
    // A book or a document may be an archive inside, even one that its own programs cannot open.
    if (input && format && findFormat(format)?.kind !== "archive") {
      return input.size <= LIGHT_PACKED_BYTES ? "light" : "heavy";
    }
    if (!format && input?.findings.problem?.code === "unsupported_conversion") throw notAnArchive();
    const { facts } = known(input);
    if (facts.locked && !options.password) throw passwordRequired();
    return facts.family === "archive" && isSmall(facts, LIGHT_BYTES) ? "light" : "heavy";
  },

  async run({ inputs: [input], options: { password, encoding }, workspace }) {
    if (!input) throw notAnArchive();
    const { facts } = input.findings;
    const archive = facts?.family === "archive" ? facts : undefined;
    const format = containerOf(await takeSample(input.path, input.name)) ?? archive?.format;
    if (!format) throw notAnArchive();
    const expectedBytes = archive?.contents?.bytes;
    const file = { path: input.path, format, password };
    return extractArchive(workspace, file, { name: input.name, encoding, expectedBytes });
  },
};
