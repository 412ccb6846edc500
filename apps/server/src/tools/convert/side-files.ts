import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { findFormat, splitName } from "@filewright/protocol/catalogue";
import type { StepOutput } from "../../families/engine.ts";
import { ensure } from "../../families/family.ts";
import type { ToolOutput } from "../tool.ts";

const LINK = /(?<=\]\()side-file:[\w.-]+/g;
const NAME = /^[\p{L}\p{M}\p{N}_-]+-\d{2,}-[\da-f]{8}\.\w+$/u;
/** Keeps a name under 255 bytes in any writing system. */
const MAX_STEM_LETTERS = 50;

/** Whether this is a name that `linkSideFiles` gives. */
export const isSideFileName = (name: string): boolean => NAME.test(name);

/** The document's name, without the characters that a link would need to escape. */
function stemOf(documentName: string): string {
  const { stem } = splitName(basename(documentName.normalize("NFC")));
  const words = stem.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["document"];
  return [...words.join("-")].slice(0, MAX_STEM_LETTERS).join("");
}

/**
 * Names a document's side files, such as `Annual-report-01-3fa9c2d1.png`, and writes those names into its links.
 * A name ends in a hash of the content. So files of several documents can share a folder, and no link leads to a wrong one.
 */
export async function linkSideFiles({ path, sideFiles = [] }: StepOutput, documentName: string): Promise<ToolOutput[]> {
  if (sideFiles.length === 0) return [];
  const text = await readFile(path, "utf8");
  const written = new Map(sideFiles.map((file) => [basename(file), file]));
  const digits = Math.max(2, String(written.size).length);
  const byHash = new Map<string, ToolOutput>();
  const names = new Map<string, string>();
  for (const link of new Set(text.match(LINK))) {
    const file = written.get(link.slice(link.indexOf(":") + 1));
    ensure(file, "one of its pictures is missing");
    const content = await readFile(file);
    const hash = createHash("sha256").update(content).digest("hex");
    const format = findFormat(extname(file).slice(1));
    const number = String(byHash.size + 1).padStart(digits, "0");
    const name = `${stemOf(documentName)}-${number}-${hash.slice(0, 8)}.${format?.extensions[0] ?? "bin"}`;
    const output = byHash.get(hash) ?? { path: file, name, format: format?.id };
    byHash.set(hash, output);
    names.set(link, output.name);
  }
  await writeFile(
    path,
    text.replace(LINK, (link) => names.get(link) ?? link),
  );
  return [...byHash.values()];
}
