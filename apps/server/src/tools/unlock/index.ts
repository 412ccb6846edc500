import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { unlock } from "../../families/examine.ts";
import { factsOf } from "../../families/facts.ts";
import { chosenPages } from "../../families/pdf/edit/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { admitPdf, checkIsPdf } from "../pdf-input.ts";
import { known, type Tool } from "../tool.ts";

export const unlockTool: Tool<"unlock"> = {
  name: "unlock",
  engines: [pdfPagesEngine],
  checkInput: checkIsPdf,
  admit: ({ inputs, options }) => admitPdf(inputs[0], options.password),

  async run({ inputs, options, workspace }) {
    const file = await unlock(workspace, known(inputs[0]), options.password);
    const { encrypted, signed } = factsOf("pdf", file);
    if (!encrypted) {
      workspace.warn(warning("pdf_not_protected"));
      return [{ path: file.path, name: renamed(file.name, "pdf"), format: "pdf" }];
    }
    const path = await chosenPages(workspace, file, options);
    if (signed) workspace.warn(warning("pdf_signature_lost"));
    return [{ path, name: renamed(file.name, "pdf", "-unlocked"), format: "pdf" }];
  },
};
