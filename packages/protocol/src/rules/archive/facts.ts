import type { CommonFacts } from "../common-facts.ts";

/** `files` and `bytes` leave out folders and links. */
export interface Contents {
  entries: number;
  files: number;
  bytes: number;
}

export interface ArchiveFacts extends CommonFacts {
  family: "archive";
  /** Unlike `locked`, it stays true once the password is known. */
  encrypted: boolean;
  /** Undefined if it cannot be known without unpacking. */
  contents?: Contents;
}
