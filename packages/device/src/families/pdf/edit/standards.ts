import type { Pdf } from "../open.ts";
import { canDecode } from "../syntax/filters.ts";
import { type Dictionary, dictionariesAt, Stream } from "../syntax/objects.ts";

/** The XMP prefixes under which a file claims to meet a standard. */
export const [PDF_A, PDF_UA] = ["pdfaid", "pdfuaid"];
/** The header of a colour profile holds the time when it was made. */
const PROFILE_HEADER_BYTES = 128;

type Described = Pick<Pdf, "file" | "root">;

function xmpOf({ file, root }: Described): string {
  const stream = root.get("Metadata");
  return stream instanceof Stream && canDecode(stream) ? new TextDecoder().decode(file.decode(stream)) : "";
}

/** Such as `2B` for PDF/A-2b. Empty if there is none. */
export function claimOf(pdf: Described, standard: string): string {
  const xmp = xmpOf(pdf);
  const stated = (key: string): string | undefined =>
    new RegExp(`${standard}:${key}\\s*(?:=\\s*["']|[^<>=]*>)\\s*(\\w+)`).exec(xmp)?.[1];
  return [stated("part"), stated("conformance")].join("");
}

/** Removes the XMP properties whose names match, as elements or as attributes. */
export function removeProperties(pdf: Described, names: string): void {
  const element = `<(${names})\\b(?:[^<>]*/>|.*?</\\1\\s*>)`;
  const attribute = `\\s(?:${names})\\s*=\\s*(?:"[^"]*"|'[^']*')`;
  const xmp = xmpOf(pdf);
  const rest = xmp.replace(new RegExp(`${element}|${attribute}`, "gs"), "");
  const data = new TextEncoder().encode(rest);
  if (rest !== xmp) pdf.root.set("Metadata", Object.assign(new Stream({ Type: "Metadata", Subtype: "XML" }), { data }));
}

export const withdrawClaim = (pdf: Described, standard: string): void => removeProperties(pdf, `${standard}:\\w+`);

/** Text that is equal for two files if their output colour profiles are. */
export function outputProfiles({ file, root }: Described): string {
  const profileOf = (intent: Dictionary): string => {
    const profile = intent.get("DestOutputProfile");
    if (!(profile instanceof Stream)) return "";
    return new TextDecoder("latin1").decode(file.decode(profile).subarray(PROFILE_HEADER_BYTES));
  };
  return dictionariesAt(root, "OutputIntents").map(profileOf).join("");
}
