import { join } from "node:path";
import { renamed } from "@filewright/protocol/rules/output-name";
import { type EditLosses, editingLosses } from "@filewright/protocol/rules/pdf/losses";
import { passwordsFor } from "@filewright/protocol/rules/pdf/protect";
import { unlock } from "../../families/examine.ts";
import { factsOf } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { PDF_EDITOR } from "../../families/pdf/edit/index.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { admitPdf, checkIsPdf } from "../pdf-input.ts";
import { known, type Tool } from "../tool.ts";

export const protectTool: Tool<"protect"> = {
  name: "protect",
  engines: [pdfPagesEngine],
  checkInput: checkIsPdf,

  admit({ inputs, options }) {
    passwordsFor(options);
    return admitPdf(inputs[0], options.password);
  },

  async run({ inputs, options, workspace }) {
    const { password, allow } = options;
    const file = await unlock(workspace, known(inputs[0]), password);
    const passwords = passwordsFor(options);
    const request = { task: "protect", password, allow, ...passwords };
    const { result: losses, folder } = await workspace.call<EditLosses>(PDF_EDITOR, request, { "0.pdf": file.path });
    const [path, name] = [join(folder, "result.pdf"), renamed(file.name, "pdf", "-protected")];
    const result = await verifyRewritten(workspace, file, { path, name, password: passwords.user });
    ensure(factsOf("pdf", result).encrypted, "it is not encrypted");
    editingLosses([losses]).forEach(workspace.warn);
    return [{ path, name, format: "pdf" }];
  },
};
