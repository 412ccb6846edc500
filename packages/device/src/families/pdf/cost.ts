import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import type { Cost } from "../family.ts";
import type { DevicePdfFacts } from "./facts.ts";

/** A broken index is rebuilt from the file as text. qpdf holds its input, and its growing output twice. */
export const COPIES_WHILE_READING = { plain: 3, encrypted: 6 };
/** As measured in Chromium: the input, the result and its Blob, qpdf's copies, and what is not yet collected. */
const COPIES_WHILE_EDITING = { plain: 5, encrypted: 14 };
const BYTES_A_SECOND = { plain: 60e6, encrypted: 10e6 };
const OBJECTS_A_SECOND = { plain: 20_000, encrypted: 5_000 };
/** An object as it is read, copied and read again. */
const OBJECT_BYTES = 3000;
/** qpdf derives a key from the password when it writes a result, and again when that is verified. */
const SECONDS_AN_ENCRYPTED_RESULT = 0.1;

export interface EditedFile {
  content: Pick<Blob, "size">;
  facts: CommonFacts & Partial<Pick<DevicePdfFacts, "objects" | "encrypted">>;
}

interface Edit {
  /** In all results. */
  pages?: number;
  results?: number;
  encrypts?: boolean;
}

/** What it takes to build PDFs from these files. */
export function editingCost(files: EditedFile[], { pages = 0, results = 1, encrypts }: Edit = {}): Cost {
  const isEncrypted = encrypts || files.some(({ facts }) => facts.locked || facts.encrypted);
  const kind = isEncrypted ? "encrypted" : "plain";
  const bytes = files.reduce((sum, { content }) => sum + content.size, 0);
  const objects = files.reduce((sum, { facts }) => sum + (facts.objects ?? 0), 0);
  const ownPages = files.reduce((sum, { facts }) => sum + (facts.pages ?? 1), 0);
  // A page that is repeated has its own annotations and tags each time.
  const copied = files.some(({ facts }) => facts.locked) ? objects : objects * Math.max(1, pages / ownPages);
  const keys = isEncrypted ? results * SECONDS_AN_ENCRYPTED_RESULT : 0;
  return {
    seconds: bytes / BYTES_A_SECOND[kind] + copied / OBJECTS_A_SECOND[kind] + keys,
    memory: bytes * COPIES_WHILE_EDITING[kind] + Math.max(objects, copied / results) * OBJECT_BYTES,
  };
}
