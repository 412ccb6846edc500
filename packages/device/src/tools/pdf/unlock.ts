import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { editingCost } from "../../families/pdf/cost.ts";
import { draft, finish, wholeOf } from "../../families/pdf/edit/save.ts";
import { Source } from "../../families/pdf/edit/source.ts";
import { openKnown } from "../../families/pdf/join.ts";
import { reading } from "../../families/pdf/open.ts";
import { known, type Tool } from "../tool.ts";
import { admitted, checkIsPdf } from "./inputs.ts";

export const unlockTool: Tool<"unlock"> = {
  name: "unlock",
  checkInput: checkIsPdf,
  admit: ({ inputs, options }) => editingCost([admitted(inputs[0], options.password)]),

  async run({ inputs, options }, { warn }) {
    const file = known(inputs[0]);
    const { pdf, facts } = await openKnown(file, options.password);
    if (!pdf.protection) {
      warn(warning("pdf_not_protected"));
      return [{ file: new File([file.content], renamed(file.name, "pdf"), { type: "application/pdf" }) }];
    }
    if (facts.signed) warn(warning("pdf_signature_lost"));
    const name = renamed(file.name, "pdf", "-unlocked");
    return [{ file: await reading(async () => finish(await draft(wholeOf(new Source(pdf))), name)) }];
  },
};
