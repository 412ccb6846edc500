import { ensure, ServiceError } from "@filewright/protocol/rules/errors";
import type { EditLosses } from "@filewright/protocol/rules/pdf/losses";
import { openPdf, type Pdf, parsePdf, refuseIfDamaged } from "../open.ts";
import { contentsOf, rotationOf, sizeOf } from "../pages.ts";
import { encrypt, encryptLike, type Protection } from "../qpdf.ts";
import { concatenate } from "../syntax/filters.ts";
import {
  type Dictionary,
  dictionariesAt,
  dictionaryAt,
  entriesAt,
  entry,
  Stream,
  type Value,
} from "../syntax/objects.ts";
import { writePdf } from "../syntax/writer.ts";
import { buildPdf, type Choice, rotatePage } from "./build.ts";
import { removeSignatures } from "./signatures.ts";
import type { Source } from "./source.ts";

/** New passwords, or those of a file. That file's cannot be set anew without its owner's password. */
export type ResultProtection = Protection | Pdf["protection"];

/** A result that is not verified yet. */
export interface Draft {
  choices: Choice[];
  chunks: Uint8Array[];
  size: number;
  losses: EditLosses;
  /** Opens it, if it is encrypted. */
  password?: string;
  /** Its pages, if their text was written with new codes. */
  recoded?: Dictionary[];
}

/** The page with this number, from 1. Throws if it is damaged. */
export function choose(source: Source, number: number, rotate?: number): Choice {
  refuseIfDamaged(source.pdf, source.page(number - 1));
  return { source, page: number - 1, rotate };
}

export const wholeOf = (source: Source): Choice[] => source.pages.map((_, index) => choose(source, index + 1));

async function draftOf(
  choices: Choice[],
  plain: Uint8Array[],
  losses: EditLosses,
  protection: ResultProtection,
): Promise<Draft> {
  let [chunks, password]: [Uint8Array[], string?] = [plain];
  if (protection && "user" in protection) {
    [chunks, password] = [[await encrypt(concatenate(plain), protection)], protection.user];
  } else if (protection) {
    password = protection.password;
    chunks = [await encryptLike(concatenate(plain), protection.bytes, protection.spelling)];
  }
  return { choices, chunks, losses, password, size: chunks.reduce((sum, { length }) => sum + length, 0) };
}

/** Builds a new PDF from the pages. The sources can be used again. */
export async function draftFromPages(choices: Choice[], protection?: ResultProtection): Promise<Draft> {
  const { losses, isRecoded, ...document } = buildPdf(choices);
  const pages = dictionariesAt(document.root, "Pages", "Kids");
  removeSignatures(document.root, pages);
  return {
    ...(await draftOf(choices, writePdf(document), losses, protection)),
    recoded: isRecoded ? pages : undefined,
  };
}

/** Where all pages of one file stay in their order, the file itself is changed and written again, so all of it stays. */
export function draft(choices: Choice[], protection?: ResultProtection): Promise<Draft> {
  const source = choices[0]?.source;
  const isWhole =
    source?.pages.length === choices.length && choices.every((each, at) => each.source === source && each.page === at);
  if (!isWhole) return draftFromPages(choices, protection);
  const { file, root, pages } = source.pdf;
  for (const { page, rotate } of choices) rotatePage(source.page(page), rotate);
  removeSignatures(root, pages);
  const chunks = writePdf({ version: file.version, root, info: dictionaryAt(file.trailer, "Info"), zlib: file.zlib });
  return draftOf(wholeOf(source), chunks, {}, protection);
}

function isSameData(original: Value, copy: Value): boolean {
  if (!(original instanceof Stream && copy instanceof Stream)) return typeof original === typeof copy;
  const [{ data }, { data: copied }] = [original, copy];
  if (data.length !== copied.length) return false;
  for (let at = 0; at < data.length; at++) if (data[at] !== copied[at]) return false;
  return true;
}

/** `compared` has the streams that were found to be the same, since pages share many. */
function isSamePage(
  { source, page, rotate = 0 }: Choice,
  copy: Dictionary,
  compared: Set<Value>,
  recoded?: Dictionary,
): boolean {
  const original = source.page(page);
  const [before, after] = [sizeOf(original), sizeOf(copy)];
  const [contents, copied] = [contentsOf(recoded ?? original), contentsOf(copy)];
  const pairs: [Value, Value][] = contents.map((content, at) => [content, copied[at]]);
  for (const kind of ["Font", "XObject", "Pattern", "Shading", "ExtGState", "ColorSpace"]) {
    for (const [name, resource] of entriesAt(recoded ?? original, "Resources", kind))
      pairs.push([resource, entry(copy, "Resources", kind, name)]);
  }
  return (
    rotationOf(copy) === (rotationOf(original) + rotate) % 360 &&
    before.width * before.height === after.width * after.height &&
    pairs.every(([own, other]) => compared.has(other) || (isSameData(own, other) && (!other || compared.add(other))))
  );
}

/** Reopens the result, and compares each page with its original. */
export async function finish({ choices, chunks, password, recoded }: Draft, name: string): Promise<File> {
  const bytes = concatenate(chunks) as Uint8Array<ArrayBuffer>;
  const result = await parsePdf(bytes)
    .then((file) => openPdf(file, password))
    .catch((error: unknown) => {
      ensure(!(error instanceof ServiceError), "it could not be opened again");
      throw error;
    });
  ensure(!result.file.isRebuilt, "its index is wrong");
  ensure(Boolean(result.protection) === (password !== undefined), "its protection is wrong");
  ensure(result.pages.length === choices.length, `it has ${result.pages.length} pages instead of ${choices.length}`);
  const compared = new Set<Value>();
  for (const [at, choice] of choices.entries()) {
    const copy = result.pages[at];
    ensure(copy && isSamePage(choice, copy, compared, recoded?.[at]), `its page ${at + 1} differs from the original`);
  }
  return new File([bytes], name, { type: "application/pdf" });
}
