import type { EditLosses } from "@filewright/protocol/rules/pdf/losses";
import { rotationOf } from "../pages.ts";
import { type Dictionary, dictionaryAt, indirect } from "../syntax/objects.ts";
import type { PdfDocument } from "../syntax/writer.ts";
import { writeBookmarks } from "./bookmarks.ts";
import { type CopiedPage, Copier } from "./copier.ts";
import { copyPages } from "./copy-pages.ts";
import { writeForm } from "./form-fields.ts";
import { writeLayers } from "./layers.ts";
import { FontFiles } from "./letters/font.ts";
import { trimFonts } from "./letters/trim-fonts.ts";
import { labelPages } from "./page-labels.ts";
import { writeProperties } from "./properties.ts";
import { addTo, type Source } from "./source.ts";
import { writeStructureTree } from "./structure-tree.ts";
import { writeThreads } from "./threads.ts";

export interface Choice {
  source: Source;
  /** From 0. */
  page: number;
  /** Clockwise, on top of the page's own rotation. */
  rotate?: number;
}

export function rotatePage(page: Dictionary, degrees = 0): void {
  if (degrees !== 0) page.set("Rotate", (rotationOf(page) + degrees) % 360);
}

function reservePages(choices: Choice[]): (CopiedPage & Pick<Choice, "rotate">)[] {
  const copiers = new Map<Source, Copier[]>();
  const uses = new Map<Dictionary, number>();
  return choices.map(({ source, page: index, rotate }) => {
    const own = copiers.get(source);
    const earlierUses = uses.get(source.page(index)) ?? 0;
    uses.set(source.page(index), earlierUses + 1);
    let copier = own?.[earlierUses];
    if (!copier) {
      copier = new Copier(source, own?.[0]);
      addTo(copiers, source, copier);
    }
    const copy = copier.reserve(source.page(index)).set("Type", "Page");
    copier.pages.set(index, copy);
    return { copier, index, copy, rotate };
  });
}

/** A later revision states its version in the catalogue. */
function versionOf({ source }: Copier): string[] {
  const stated = `${source.root.get("Version")}`;
  return /^\d\.\d$/.test(stated) ? [source.pdf.file.version, stated] : [source.pdf.file.version];
}

const fontFilesOf = ({ pdf }: Source): FontFiles => new FontFiles(pdf.file.zlib);

/** Builds a PDF from these pages, with all that belongs to them and nothing that belongs to other pages. */
export function buildPdf(choices: Choice[]): PdfDocument & { losses: EditLosses; isRecoded: boolean } {
  const pages = reservePages(choices);
  const copiers = [...new Set(pages.map(({ copier }) => copier))];
  const [first, ...others] = copiers.filter((copier) => copier.first === copier);
  if (!first) throw new RangeError("A PDF needs a page.");
  const firsts: [Copier, ...Copier[]] = [first, ...others];
  const tree = indirect({ Type: "Pages", Kids: pages.map(({ copy }) => copy), Count: pages.length });
  const root = indirect({ Type: "Catalog", Pages: tree });
  const copied = copiers.map(copyPages);
  for (const { copy, rotate } of pages) rotatePage(copy.set("Parent", tree), rotate);
  const form_logic = writeForm(
    root,
    copied.map(({ fields }) => fields),
  );
  writeStructureTree(root, pages);
  writeLayers(root, firsts);
  writeThreads(root, firsts);
  writeBookmarks(root, firsts);
  labelPages(root, pages);
  const pdfa = writeProperties(root, firsts);
  // Pages share their fonts, which would keep the letters of those that are left out.
  const isRecoded =
    firsts.some(({ leavesPagesOut }) => leavesPagesOut) && trimFonts(root, first.source.index(fontFilesOf));
  const info = dictionaryAt(first.source.pdf.file.trailer, "Info");
  return {
    version: Math.max(...firsts.flatMap(versionOf).map(Number)).toFixed(1),
    root,
    isRecoded,
    zlib: first.source.pdf.file.zlib,
    info: info && first.fill(indirect(), info),
    losses: { links: copied.reduce((sum, { links }) => sum + links, 0), form_logic, pdfa },
  };
}
