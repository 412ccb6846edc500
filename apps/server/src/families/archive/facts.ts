import type { CommonFacts } from "../common-facts.ts";

export interface ArchiveFacts extends CommonFacts {
  family: "archive";
  /** Unlike `locked`, it stays true once the password is known. */
  encrypted: boolean;
  /** Unknown where only unpacking would tell. `files` and `bytes` leave out folders and links. */
  contents?: { entries: number; files: number; bytes: number };
}
