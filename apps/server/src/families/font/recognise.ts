import type { Sample } from "../family.ts";

const SIGNATURES: [format: string, start: RegExp][] = [
  ["woff", /^wOFF/],
  ["woff2", /^wOF2/],
  ["ttc", /^ttcf\0/],
  ["otf", /^OTTO\0/],
  ["pfb", /^\x80.{5}%!(?:PS-AdobeFont|FontType1)/s],
  ["pfa", /^%!(?:PS-AdobeFont|FontType1)/],
  ["sfd", /^SplineFontDB:/],
  ["ttx", /^(?:\xef\xbb\xbf)?<\?xml[^>]*>\s*<ttFont[\s>]/],
];

/** A version, a count of tables, and the first table's tag. */
const TRUETYPE = /^(?:\0.\0\0|true)\0[^\0].{6}[A-Za-z][\w/ ]{3}/s;

export function recogniseFont({ head, magic, extension }: Sample): string | undefined {
  const start = head.toString("latin1", 0, 256);
  if (magic?.ext === "eot") return "eot";
  // OpenType allows TrueType outlines, so only the name tells such a font from a TTF.
  if (TRUETYPE.test(start) && (magic?.ext === "ttf" || start.startsWith("true"))) {
    return extension === "otf" ? "otf" : "ttf";
  }
  if (extension === "dfont" && start.startsWith("\0\0\x01\0")) return "dfont";
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
