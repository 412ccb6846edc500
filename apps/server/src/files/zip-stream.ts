import { constants } from "node:fs";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { safePath } from "@filewright/protocol/rules/archive/safe-path";
import { windowsNamer, windowsPath } from "@filewright/protocol/rules/archive/windows-names";
import { ZipFile } from "yazl";
import { batchesOf } from "../platform/database/batches.ts";
import type { FileRow } from "../platform/database/tables.ts";
import type { ByteRange, Storage } from "../platform/storage/storage.ts";

export type Member = Pick<FileRow, "id" | "name" | "size" | "modified" | "mode">;

type Deliver = (error: unknown, content: Readable) => void;

/** At most what an entry takes in the ZIP's directory, besides its name. */
const DIRECTORY_ENTRY_BYTES = 100;
/** From this size of the directory on, the library counts a ZIP64 end record, but writes it only when told to. */
const LARGE_DIRECTORY_BYTES = 0xffff;

/** Returns the ZIP's size. The same members and time always give the same bytes, so that a download can be resumed. */
async function layOut(
  zip: ZipFile,
  members: Member[],
  time: number,
  open: (member: Member, deliver: Deliver) => void,
): Promise<number> {
  const namer = windowsNamer();
  const entries: { member: Member; path: string }[] = [];
  for (const batch of batchesOf(members)) {
    for (const member of batch) {
      const path = windowsPath(safePath(member.name));
      namer.reserve(path);
      entries.push({ member, path });
    }
    await setImmediate();
  }
  let directoryBytes = 0;
  for (const batch of batchesOf(entries)) {
    for (const { member, path } of batch) {
      const entry = namer.nameFile(path);
      directoryBytes += DIRECTORY_ENTRY_BYTES + Buffer.byteLength(entry);
      // The library fails on a time before 1970.
      const mtime = new Date(member.modified ? Math.max(0, Date.parse(member.modified)) : time);
      const mode = member.mode ? constants.S_IFREG | Number.parseInt(member.mode, 8) : undefined;
      // Results are mostly compressed already, and storing them keeps the server's process free.
      zip.addReadStreamLazy(entry, { compress: false, size: member.size, mtime, mode }, (deliver) =>
        open(member, deliver),
      );
    }
    await setImmediate();
  }
  let size = 0;
  const forceZip64Format = directoryBytes >= LARGE_DIRECTORY_BYTES;
  // It is called at once, since every size is known. The library's types leave out its argument.
  zip.end({ forceZip64Format, comment: "" }, (total = 0) => {
    size = total;
  });
  return size;
}

/** Reads none of the members. */
export function zipSize(members: Member[]): Promise<number> {
  return layOut(new ZipFile(), members, Date.now(), () => {});
}

/** Packs stored files as they are read. A range is packed from the start too, since the end contains every checksum. */
export function zipStream(storage: Storage, members: Member[], time: number, range?: ByteRange): Readable {
  async function* chunks(): AsyncGenerator<Buffer> {
    const zip = new ZipFile();
    // The loop below throws any error, even one from before the loop started.
    const output = (zip.outputStream as Readable).on("error", () => {});
    const fail = (error: Error): void => void output.destroy(error);
    let current: Readable | undefined;
    output.once("close", () => current?.destroy());
    await layOut(zip.on("error", fail), members, time, ({ id, size }, deliver) => {
      // With its end stated, a small file is read into a buffer of its own size.
      storage.read(id, size > 0 ? { start: 0, end: size - 1 } : undefined).then((content) => {
        current = content.on("error", fail);
        if (output.destroyed) content.destroy();
        else deliver(null, content);
      }, fail);
    }).catch(fail);

    const { start = 0, end = Infinity } = range ?? {};
    let position = 0;
    for await (const chunk of output as AsyncIterable<Buffer>) {
      if (position + chunk.length > start) yield chunk.subarray(Math.max(0, start - position), end + 1 - position);
      position += chunk.length;
      if (position > end || stream.destroyed) return;
    }
  }
  const stream = Readable.from(chunks(), { objectMode: false });
  return stream;
}
