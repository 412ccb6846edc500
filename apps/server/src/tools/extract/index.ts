import { formatOf } from "@filewright/protocol/catalogue";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { archivesEngine } from "../../families/archive/engines/archives/index.ts";
import { isSmall } from "../../families/archive/pipeline/cost.ts";
import { extractArchive } from "../../families/archive/pipeline/unpack.ts";
import { containerOf } from "../../families/archive/recognise.ts";
import { takeSample } from "../../families/detect.ts";
import { ensureAttachments, extractAttachments } from "../../families/mail/attachments.ts";
import { type Input, known, type Tool } from "../tool.ts";

const LIGHT_BYTES = 100 * 2 ** 20;
/** For a file whose contents are not known, such as a comic or a document. */
const LIGHT_PACKED_BYTES = 2 * 2 ** 20;

function notAnArchive(): ServiceError {
  const message =
    "Extracting this file is unsupported: it is not an archive or a mail. Choose a ZIP, RAR, 7z, TAR, EML or MSG file.";
  return new ServiceError("unsupported_conversion", message);
}

function isOtherFormat({ findings: { format } }: Input): boolean {
  return format !== null && !["archive", "mail"].includes(formatOf(format).kind);
}

export const extractTool: Tool<"extract"> = {
  name: "extract",
  engines: [archivesEngine],

  checkInput(input) {
    const { format, problem, isContainer } = input.findings;
    // A book or a document may be an archive inside, even one that its own programs cannot open.
    if (isOtherFormat(input)) {
      if (isContainer === false) throw notAnArchive();
    } else if (!format && problem?.code === "unsupported_conversion") throw notAnArchive();
    else {
      const { facts } = known(input);
      if (facts.family === "mail") ensureAttachments(facts);
    }
  },

  admit({ inputs: [input], options }) {
    if (input && isOtherFormat(input)) return input.size <= LIGHT_PACKED_BYTES ? "light" : "heavy";
    const { facts } = known(input);
    if (facts.family === "mail") return "light";
    if (facts.locked && !options.password) throw passwordRequired();
    return facts.family === "archive" && isSmall(facts, LIGHT_BYTES) ? "light" : "heavy";
  },

  async run({ inputs: [input], options: { password, encoding }, workspace }) {
    if (!input) throw notAnArchive();
    const { facts } = input.findings;
    if (facts?.family === "mail") return extractAttachments(workspace, input.path, facts, encoding);
    const archive = facts?.family === "archive" ? facts : undefined;
    const format = containerOf(await takeSample(input.path, input.name)) ?? archive?.format;
    if (!format) throw notAnArchive();
    const expectedBytes = archive?.contents?.bytes;
    const file = { path: input.path, format, password };
    return extractArchive(workspace, file, { name: input.name, encoding, expectedBytes });
  },
};
