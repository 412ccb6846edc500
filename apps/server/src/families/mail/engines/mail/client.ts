import { warning } from "@filewright/protocol/catalogue";
import { joinNeeds, type Needs, onMacOS } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";
import { READER_NEEDS } from "../../../document/inspect/index.ts";
import { PILLOW } from "../../../pdf/read/pdf-program.ts";

export const MAIL_READER: WarmProgram = {
  id: "mail",
  command: pythonCommand("families/mail/engines/mail/worker.py"),
  pythonPath: ["families/shared/embedded-pictures"],
};

export const MAIL_NEEDS: Needs = joinNeeds(READER_NEEDS, PILLOW, {
  modules: ["asn1crypto", "compressed_rtf", "css_inline", "icalendar", "lxml", "nh3", "tinycss2"],
  apt: ["python3-lxml"],
  pip: [
    ...["asn1crypto==1.5.1", "compressed-rtf==1.0.7", "css-inline==0.28.0", "icalendar==7.3.3", "nh3==0.3.8"],
    ...["tinycss2==1.5.1", onMacOS("lxml>=5")],
  ],
});

interface Request {
  /** `html` and `eml` write `output`. `extract` writes `attachment-0` and so on. */
  task: "inspect" | "html" | "eml" | "extract";
  format: string;
  encoding?: string;
  /** Without this, the tables that only position text become paragraphs. */
  keeps_layout?: boolean;
}

interface Reply {
  /** Of the attachments and the inline pictures, as their sender wrote them. */
  names: string[];
  lacksPictures?: boolean;
  guessedEncoding: string | null;
}

export async function readMail(
  workspace: Workspace,
  path: string,
  request: Request,
): Promise<Reply & { folder: string }> {
  const { result, folder } = await workspace.call<Reply>(MAIL_READER, request, { input: path });
  if (result.guessedEncoding && request.task !== "inspect") {
    workspace.warn(warning("encoding_guessed", { encoding: result.guessedEncoding }));
  }
  return { ...result, folder };
}
