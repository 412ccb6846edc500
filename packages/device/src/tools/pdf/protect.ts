import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { editingLosses } from "@filewright/protocol/rules/pdf/losses";
import { passwordsFor } from "@filewright/protocol/rules/pdf/protect";
import { editingCost } from "../../families/pdf/cost.ts";
import { draft, finish, wholeOf } from "../../families/pdf/edit/save.ts";
import { Source } from "../../families/pdf/edit/source.ts";
import { claimOf, PDF_A, withdrawClaim } from "../../families/pdf/edit/standards.ts";
import { openKnown } from "../../families/pdf/join.ts";
import { reading } from "../../families/pdf/open.ts";
import { known, type Tool } from "../tool.ts";
import { admitted, checkIsPdf } from "./inputs.ts";

export const protectTool: Tool<"protect"> = {
  name: "protect",
  checkInput: checkIsPdf,

  admit({ inputs, options }) {
    passwordsFor(options);
    return editingCost([admitted(inputs[0], options.password)], { encrypts: true });
  },

  async run({ inputs, options }, { warn, progress }) {
    const file = known(inputs[0]);
    const { pdf, facts } = await openKnown(file, options.password);
    return reading(async () => {
      // PDF/A forbids encryption.
      editingLosses([{ pdfa: claimOf(pdf, PDF_A) !== "" }]).forEach(warn);
      withdrawClaim(pdf, PDF_A);
      if (facts.signed) warn(warning("pdf_signature_lost"));
      const encrypted = await draft(wholeOf(new Source(pdf)), { ...passwordsFor(options), allow: options.allow });
      progress(0.5);
      return [{ file: await finish(encrypted, renamed(file.name, "pdf", "-protected")) }];
    });
  },
};
