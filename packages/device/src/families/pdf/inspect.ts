import { ServiceError } from "@filewright/protocol/rules/errors";
import { tooLargeForDevice } from "../../errors.ts";
import { memoryBudget } from "../../limits.ts";
import { COPIES_WHILE_READING } from "./cost.ts";
import { fieldsOf, isSigned } from "./edit/signatures.ts";
import type { DevicePdfFacts } from "./facts.ts";
import { fontsOf, surveyFonts } from "./fonts.ts";
import { openPdf, type Pdf, parsePdf, reading, refuseIfDamaged } from "./open.ts";
import { contentsOf, sizeOf } from "./pages.ts";
import { type Dictionary, dictionariesAt, entriesAt, entry, itemsAt, textAt, type Value } from "./syntax/objects.ts";
import { namedEntries } from "./syntax/trees.ts";

/** These are decoded to refuse a damaged file early. A job checks each page that it uses. */
const PAGES_CHECKED = 4;
const SHOWS_TEXT = /[)>\]]\s*(?:T[jJ]|['"])\s/;
/** The text of these annotations is either visible on the page or not a comment. */
const NOT_COMMENTS: Value[] = ["Link", "Widget", "FreeText"];

function showsText({ file }: Pdf, page: Dictionary): boolean {
  if (fontsOf([page]).length === 0) return false;
  const text = contentsOf(page).map((content) => new TextDecoder("latin1").decode(file.decode(content)));
  const drawings = entriesAt(page, "Resources", "XObject").map(([, drawing]) => drawing);
  return SHOWS_TEXT.test(text.join("\n")) || fontsOf(drawings).length > 0;
}

function hasComments(page: Dictionary): boolean {
  return dictionariesAt(page, "Annots").some(
    (each) => !NOT_COMMENTS.includes(each.get("Subtype")) && textAt(each, "Contents"),
  );
}

/** An XFA form that the viewer renders. Some writers leave out the flag that says so. */
function isDynamicForm({ root, pages }: Pdf, hasForm: boolean): boolean {
  if (!entry(root, "AcroForm", "XFA")) return false;
  return root.get("NeedsRendering") === true ? pages.length === 1 || !hasForm : pages.length === 1 && !hasForm;
}

export function factsOf(pdf: Pdf): DevicePdfFacts {
  const { file, root, pages } = pdf;
  const signed = fieldsOf(root).some(isSigned);
  // A signature is a field too, but does not make the file a form.
  const hasForm = dictionariesAt(root, "AcroForm", "Fields").length > Number(signed);
  const sizes = pages.map(sizeOf);
  const longest = (side: "width" | "height"): number => sizes.reduce((most, size) => Math.max(most, size[side]), 0);
  return {
    family: "pdf",
    format: "pdf",
    objects: file.objectCount,
    pages: pages.length,
    paper: sizes[0],
    largest: { width: longest("width"), height: longest("height") },
    hasText: pages.some((page) => showsText(pdf, page)),
    hasForm,
    isDynamicForm: isDynamicForm(pdf, hasForm),
    hasComments: pages.some(hasComments),
    hasAttachments: namedEntries(entry(root, "Names", "EmbeddedFiles")).length > 0,
    signed,
    tagged: itemsAt(root, "StructTreeRoot", "K").length > 0,
    encrypted: Boolean(pdf.protection),
    fonts: surveyFonts(pdf),
  };
}

export function inspectPdf(content: Blob, password?: string): Promise<DevicePdfFacts> {
  return reading(async () => {
    if (content.size * COPIES_WHILE_READING.plain > memoryBudget()) throw tooLargeForDevice();
    const file = await parsePdf(content);
    const isEncrypted = file.trailer.has("Encrypt");
    if (isEncrypted && content.size * COPIES_WHILE_READING.encrypted > memoryBudget()) throw tooLargeForDevice();
    const pdf = await openPdf(file, password).catch((error: unknown) => {
      if (password || !(error instanceof ServiceError && error.code === "wrong_password")) throw error;
    });
    if (!pdf) return { family: "pdf", format: "pdf", objects: file.objectCount, locked: true };
    const step = file.isRebuilt ? 1 : Math.ceil(pdf.pages.length / PAGES_CHECKED);
    for (const page of pdf.pages.filter((_, index) => index % step === 0)) refuseIfDamaged(pdf, page);
    return factsOf(pdf);
  });
}
