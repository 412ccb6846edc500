import type { FileDetails } from "../index.ts";

/** Facts are stored as JSON with each upload, so they stay small and contain none of its content. */
export interface CommonFacts extends FileDetails {
  /** The id of the format that the content really has. */
  format: string;
}

/** The facts that a client is told. */
export function detailsOf(facts: FileDetails = {}): FileDetails {
  const { pages, width, height, duration, locked, signed } = facts;
  return { pages, width, height, duration, locked, signed: signed || undefined };
}
