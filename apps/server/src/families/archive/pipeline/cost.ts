import type { ArchiveFacts } from "@filewright/protocol/rules/archive/facts";

const FEW_ENTRIES = 2000;

/** Whether it is known to unpack to few files and at most `bytes`. */
export function isSmall({ contents }: ArchiveFacts, bytes: number): boolean {
  return contents !== undefined && contents.entries <= FEW_ENTRIES && contents.bytes <= bytes;
}
