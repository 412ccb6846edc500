import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { FileRow } from "../database/tables.ts";
import type { ByteRange, Storage } from "../storage/storage.ts";
import { uniqueNamer } from "../tools/unique-names.ts";

export type Member = Pick<FileRow, "id" | "name" | "size">;

type Deliver = (error: unknown, content: Readable) => void;

/** The same members and time always give the same bytes, so that a download can be resumed. */
function layOut(members: Member[], time: number, open: (member: Member, deliver: Deliver) => void): ZipFile {
  const zip = new ZipFile();
  const unique = uniqueNamer();
  const mtime = new Date(time);
  for (const member of members) {
    // A drive letter would make the entry's path absolute.
    const entry = unique(member.name.replace(/^([a-z]):/i, "$1_"));
    // Results are mostly compressed already, and storing them keeps the server's process free.
    zip.addReadStreamLazy(entry, { compress: false, size: member.size, mtime }, (deliver) => open(member, deliver));
  }
  return zip;
}

/** Reads none of the members. */
export function zipSize(members: Member[]): Promise<number> {
  // The library's types leave out the callback's argument.
  return new Promise((resolve) => layOut(members, Date.now(), () => {}).end(undefined, resolve as () => void));
}

/** Packs stored files as they are read. A range is packed from the start too, since the end holds every checksum. */
export function zipStream(storage: Storage, members: Member[], time: number, range?: ByteRange): Readable {
  async function* chunks(): AsyncGenerator<Buffer> {
    let current: Readable | undefined;
    const fail = (error: Error): void => void output.destroy(error);
    const zip = layOut(members, time, ({ id }, deliver) => {
      storage.read(id).then((content) => {
        current = content.on("error", fail);
        if (output.destroyed) content.destroy();
        else deliver(null, content);
      }, fail);
    });
    const output = zip.on("error", fail).outputStream as Readable;
    output.once("close", () => current?.destroy());
    zip.end();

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
