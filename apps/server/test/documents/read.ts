import { program } from "../programs.ts";

export function pdfText(path: string) {
  return program(["pdftotext", "-layout", path, "-"]);
}

export async function pdfPages(path: string) {
  const info = await program(["pdfinfo", path]);
  const [width, height] = (/Page size:\s+([\d.]+) x ([\d.]+)/.exec(info) ?? []).slice(1).map(Number);
  return {
    count: Number(/Pages:\s+(\d+)/.exec(info)?.[1]),
    width: Math.round(width ?? 0),
    height: Math.round(height ?? 0),
  };
}

/** The parts of a ZIP that match a pattern, joined. */
export function zipText(path: string, pattern = "*") {
  return program(["bsdtar", "-xOf", path, pattern]);
}

/** The first sheet's cells by address, as numbers, text or `{ formula }`. */
export async function sheetCells(path: string) {
  const texts = [...(await zipText(path, "xl/sharedStrings.xml")).matchAll(/<t\b[^>]*>([^<]*)</g)].map(
    ([, text]) => text,
  );
  const cells = (await zipText(path, "xl/worksheets/sheet1.xml")).matchAll(
    /<c r="(\w+)"([^>/]*)>(?:<f[^>]*>(.*?)<\/f>)?<v>(.*?)</g,
  );
  return Object.fromEntries(
    [...cells].map(([, address, attributes = "", formula, value]) => {
      const plain = attributes.includes('t="s"') ? texts[Number(value)] : Number(value);
      return [address, formula ? { formula } : plain];
    }),
  );
}
