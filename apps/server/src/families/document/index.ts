import { DOCUMENT_FORMATS, type Format } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import type { Family } from "../family.ts";
import type { DocumentFacts } from "./facts.ts";
import { PLAIN_TEXT } from "./formats.ts";
import { inspect, READER, READER_NEEDS } from "./inspect/index.ts";
import { losses } from "./losses.ts";
import { guess, recognise } from "./recognise.ts";
import { REWRITER } from "./rewrite/index.ts";
import { verify } from "./verify.ts";

function refusal({ format, textless }: DocumentFacts, target: Format): ServiceError | undefined {
  if (!textless) return undefined;
  if (PLAIN_TEXT.includes(format)) {
    return new ServiceError("empty_file", "This file holds only blank space. Choose one that has content.");
  }
  if (target.id !== "txt") return undefined;
  const message =
    "This document has no text, so TXT is unsupported. To read its pictures, convert it to PDF and run OCR.";
  return new ServiceError("unsupported_conversion", message);
}

export const documentFamily: Family<DocumentFacts> = {
  id: "document",
  formats: DOCUMENT_FORMATS,
  needs: READER_NEEDS,
  warm: [READER, REWRITER],
  recognise,
  guess,
  inspect,
  refusal,
  losses,
  verify,
};
