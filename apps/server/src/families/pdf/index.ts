import { PDF_FORMATS } from "@filewright/protocol/catalogue";
import type { PdfFacts } from "@filewright/protocol/rules/pdf/facts";
import { losses, refusal } from "@filewright/protocol/rules/pdf/losses";
import type { Family } from "../family.ts";
import { INSPECT_NEEDS, INSPECTOR, inspect } from "./inspect/index.ts";
import { recognise } from "./recognise.ts";
import { verify } from "./verify.ts";

export const pdfFamily: Family<PdfFacts> = {
  id: "pdf",
  formats: PDF_FORMATS,
  needs: INSPECT_NEEDS,
  warm: [INSPECTOR],
  recognise,
  inspect,
  refusal,
  losses,
  verify,
};
