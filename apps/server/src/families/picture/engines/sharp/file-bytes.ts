import { closeSync, openSync, readSync } from "node:fs";
import type { BytesAt } from "@filewright/protocol/rules/picture/tiff-tags";

export function withFileBytes<Result>(path: string, read: (bytesAt: BytesAt) => Result): Result {
  const file = openSync(path, "r");
  try {
    return read((at, length) => {
      const bytes = Buffer.alloc(length);
      if (Number.isSafeInteger(at)) readSync(file, bytes, 0, length, at);
      return bytes;
    });
  } finally {
    closeSync(file);
  }
}
