import { gzipSync } from "node:zlib";
import { bytesOf, type Member, numbers } from "./bytes.ts";

function crc16(data: Buffer) {
  return data.reduce((sum, byte) => {
    let value = sum ^ byte;
    for (let bit = 0; bit < 8; bit += 1) value = value & 1 ? (value >>> 1) ^ 0xa001 : value >>> 1;
    return value;
  }, 0);
}

/** LHA with level 0 headers and stored data. */
export function makeLzh(members: Member[]) {
  const files = members.flatMap((member) => {
    const [name, data] = [bytesOf(member.name), bytesOf(member.data)];
    const facts = numbers([4, data.length], [4, data.length], [4, 0x5021_0000], [1, 0x20], [1, 0], [1, name.length]);
    const header = Buffer.concat([bytesOf("-lh0-"), facts, name, numbers([2, crc16(data)])]);
    return [Buffer.of(header.length, header.reduce((sum, byte) => sum + byte, 0) & 255), header, data];
  });
  return Buffer.concat([...files, Buffer.of(0)]);
}

/** An RPM package around a cpio archive: the lead, then a signature and a header of one tag each. */
export function makeRpm(cpio: Buffer) {
  const lead = Buffer.concat([Buffer.from("edabeedb030000000001", "hex"), bytesOf("sample-1-1")], 96);
  lead.writeUInt32BE(0x0001_0005, 76);
  const section = (tag: number, text: string) => {
    const index = Buffer.alloc(32);
    for (const [place, value] of [0x8ead_e801, 0, 1, 8, tag, 6, 0, 1].entries()) index.writeUInt32BE(value, place * 4);
    return Buffer.concat([index, bytesOf(text)], 40);
  };
  return Buffer.concat([lead, section(269, "0"), section(1000, "sample"), gzipSync(cpio)]);
}
