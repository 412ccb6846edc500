import type { ConvertOptions, Warning } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import type { FileTypeResult } from "file-type";
import type { ServiceError } from "../errors.ts";
import type { Needs } from "../platform/sandbox/needs.ts";
import type { WarmProgram } from "../platform/sandbox/warm-program.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import type { Facts, StagedFile } from "./facts.ts";

export { ensure } from "../errors.ts";

/** What detection knows of a file before any program has opened it. */
export interface Sample {
  path: string;
  size: number;
  /** The first 64 KiB. */
  head: Buffer;
  /** What the `file-type` library detected. */
  magic: FileTypeResult | undefined;
  /** Lower case, without the dot. It only chooses among formats that content cannot tell apart. */
  extension: string;
}

/** A recognised file that is yet to be inspected. */
export interface Candidate extends Sample {
  format: Format;
  password?: string;
  /** An engine wrote it just now. */
  isResult?: boolean;
}

/** A finished step of a conversion. */
export interface Outcome {
  source: StagedFile;
  results: StagedFile[];
  options: ConvertOptions;
}

/** Recognises, inspects and verifies the files of some formats. Detection, verify and warnings share its `inspect`. */
export interface Family<Own extends Facts = Facts> {
  id: Own["family"];
  formats: Format[];
  needs: Needs;
  /** The programs that inspect or prepare its files. They are started when such a file is expected. */
  warm?: WarmProgram[];
  /** The format's id, from a signature. It runs in the server's process: it compares bytes and parses nothing. */
  recognise(sample: Sample): string | undefined | Promise<string | undefined>;
  /** The format's id from weak evidence, such as being plain text. Asked only when no family recognised the file. */
  guess?(sample: Sample): string | undefined;
  /**
   * Reads headers, in the sandbox, and may correct the format. A protected file without its password gives
   * `locked`. Throws `damaged_file`, `wrong_password` or `limit_exceeded`; a failed program counts as damage.
   */
  inspect(file: Candidate, workspace: Workspace): Promise<Own>;
  /** Why this file cannot become a target that its format can, such as a silent video and MP3. */
  refusal?(facts: Own, target: Format): ServiceError | undefined;
  /** What the target cannot keep of this file. Shown before the conversion, and as warnings after it. */
  losses(facts: Own, target: Format, options: ConvertOptions): Warning[];
  /**
   * Compares the results with their source, using `ensure`. Called on the source's family and on the results'.
   * By then each result has been inspected, and has the format that was asked for.
   */
  verify(outcome: Outcome, workspace: Workspace): void | Promise<void>;
}
