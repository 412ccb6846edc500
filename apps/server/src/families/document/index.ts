import { DOCUMENT_FORMATS, type Format } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { ensure, type Family, type Outcome } from "../family.ts";
import { selectPages } from "../page-range.ts";
import type { DocumentFacts } from "./facts.ts";
import { PLAIN_TEXT } from "./formats.ts";
import { losses } from "./losses.ts";
import { inspect } from "./reader.ts";
import { guess, recognise } from "./recognise.ts";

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

function verify({ source, results, options }: Outcome): void {
  const before = source.facts;
  if (before.family !== "document") return;
  for (const { facts: after } of results) {
    if (before.pages && after.pages && results.length === 1) {
      const wanted = selectPages(options.pages, before.pages).length;
      ensure(after.pages === wanted, `it has ${after.pages} pages instead of ${wanted}`);
    }
    if (after.family !== "document") continue;
    ensure(!(after.textless && before.has.includes("text")), "its text is missing");
    ensure((after.sheets ?? Infinity) >= (before.sheets ?? 0), "some of its sheets are missing");
  }
}

export const documentFamily: Family<DocumentFacts> = {
  id: "document",
  formats: DOCUMENT_FORMATS,
  needs: {
    programs: ["python3"],
    modules: ["chardetng_py", "webencodings", "olefile", "msoffcrypto", "lxml"],
    apt: ["python3-lxml"],
    pip: ["chardetng-py==0.3.5", "webencodings==0.6.1", "olefile==0.47", "msoffcrypto-tool==5.3.1"],
  },
  recognise,
  guess,
  inspect,
  refusal,
  losses,
  verify,
};
