import { createCipheriv, createHash, pbkdf2Sync } from "node:crypto";
import { crc32 } from "node:zlib";
import { bytesOf, type Member, numbers } from "./bytes.ts";

// No free program writes RAR, so these follow its published layout, with the data stored as it is.

const ROUNDS_LOG2 = 4;
const SALT = Buffer.alloc(16, 7);
const IV = Buffer.alloc(16, 9);

function vint(value: number): Buffer {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), vint(value >>> 7)]);
}

const sized = (...parts: Buffer[]) => Buffer.concat([vint(Buffer.concat(parts).length), ...parts]);
const block = (...parts: Buffer[]) => Buffer.concat([numbers([4, crc32(sized(...parts))]), sized(...parts)]);

function secrets(password: string) {
  const derive = (extra: number) => pbkdf2Sync(password, SALT, 2 ** ROUNDS_LOG2 + extra, 32, "sha256");
  const check = Buffer.alloc(8);
  for (const [index, byte] of derive(32).entries()) check[index % 8] ^= byte;
  const encrypt = (plain: Buffer) =>
    createCipheriv("aes-256-cbc", derive(0), IV)
      .setAutoPadding(false)
      .update(Buffer.concat([plain], Math.ceil(plain.length / 16) * 16));
  return { encrypt, check: Buffer.concat([check, createHash("sha256").update(check).digest().subarray(0, 4)]) };
}

/** RAR 5. */
export function makeRar(
  members: (Member & { link?: string })[],
  { password = "", hidesNames = false, isVolume = false } = {},
) {
  const { encrypt, check } = secrets(password);
  const header = (...parts: Buffer[]) => (hidesNames ? Buffer.concat([IV, encrypt(block(...parts))]) : block(...parts));
  const files = members.flatMap(({ name, data, link }) => {
    const plain = bytesOf(data);
    const packed = password ? encrypt(plain) : plain;
    const extra = Buffer.concat([
      ...(password ? [sized(Buffer.of(1, 0, 1, ROUNDS_LOG2), SALT, IV, check)] : []),
      ...(link ? [sized(Buffer.of(5, 1, 0), sized(bytesOf(link)))] : []),
    ]);
    const sizes = [Buffer.of(2, 3), vint(extra.length), vint(packed.length), Buffer.of(6), vint(plain.length)];
    const facts = [vint(0o100644), numbers([4, 1_600_000_000], [4, crc32(plain)]), Buffer.of(0, 1)];
    return [header(...sizes, ...facts, sized(bytesOf(name)), extra), packed];
  });
  return Buffer.concat([
    Buffer.from("Rar!\x1a\x07\x01\0"),
    ...(hidesNames ? [block(Buffer.of(4, 0, 0, 1, ROUNDS_LOG2), SALT, check)] : []),
    header(Buffer.of(1, 0, isVolume ? 1 : 0)),
    ...files,
    header(Buffer.of(5, 0, 0)),
  ]);
}

/** The checksum leaves out the `tail`. */
function oldBlock(type: number, flags: number, body: Buffer, tail: Buffer = bytesOf()) {
  const rest = Buffer.concat([numbers([1, type], [2, flags], [2, body.length + tail.length + 7]), body]);
  return Buffer.concat([numbers([2, crc32(rest) & 0xffff]), rest, tail]);
}

function oldComment(text: Buffer) {
  return oldBlock(0x75, 0, numbers([2, text.length], [1, 15], [1, 0x30], [2, crc32(text) & 0xffff]), text);
}

/** RAR 4 or, with a comment, RAR 2, as written on Windows. A name given as bytes is in a code page. */
export function makeOldRar(members: (Member & { comment?: string })[]) {
  const files = members.flatMap((member) => {
    const [name, data] = [bytesOf(member.name), bytesOf(member.data)];
    const sizes = numbers([4, data.length], [4, data.length], [1, 2], [4, crc32(data)], [4, 0x5021_0000]);
    const method = numbers([1, 20], [1, 0x30], [2, name.length], [4, 0x20]);
    const comment = member.comment ? oldComment(bytesOf(member.comment)) : undefined;
    const flags = 0x8000 | (typeof member.name === "string" ? 0x200 : 0) | (comment ? 0x8 : 0);
    return [oldBlock(0x74, flags, Buffer.concat([sizes, method, name]), comment), data];
  });
  const start = [Buffer.from("Rar!\x1a\x07\0"), oldBlock(0x73, 0, Buffer.alloc(6))];
  return Buffer.concat([...start, ...files, oldBlock(0x7b, 0x4000, Buffer.alloc(0))]);
}
