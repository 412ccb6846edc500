import { formatOf, splitName } from "../catalogue.ts";

/** Turns any text, such as a page's title, into a safe file name. Letters of all writing systems are kept. */
export function safeName(text: string, fallback: string): string {
  const plain = text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "").replace(/[/\\]/g, "_");
  return /^[.\s]*$/.test(plain) ? fallback : plain.trim();
}

/** The input's name with the format's extension. `suffix` goes before the extension. */
export function renamed(name: string, format: string, suffix = ""): string {
  const { stem } = splitName(name.slice(name.lastIndexOf("/") + 1));
  return `${stem}${suffix}.${formatOf(format).extensions[0]}`;
}

/** The suffix for one of several outputs. Leading zeros make the names sort in order. */
export function numberedSuffix(index: number, count: number, label?: string): string {
  if (count === 1) return "";
  const number = String(index + 1).padStart(Math.max(2, String(count).length), "0");
  return label ? `-${number}-${safeName(label, "untitled")}` : `-${number}`;
}
