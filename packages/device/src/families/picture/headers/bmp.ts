import { damagedFile } from "@filewright/protocol/rules/errors";
import { numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";
import { densityOf, METRES_PER_INCH } from "@filewright/protocol/rules/picture/densities";
import { needsServer } from "../../../errors.ts";
import type { Header } from "./header.ts";

const FILE_HEADER_BYTES = 14;
const HEADER_BYTES = { os2: 12, withProfile: 124 };
const COMPRESSION = { runsOf8: 1, runsOf4: 2, masks: 3 };

export function readBmp(file: Uint8Array): Header {
  const read = (at: number, length = 4): number => numberAt(file, at, length, true);
  const isOs2 = read(14) === HEADER_BYTES.os2;
  // A negative height means that the top row comes first.
  const [width, height] = isOs2 ? [read(18, 2), read(20, 2)] : [read(18), Math.abs(read(22) | 0)];
  const [bits, compression] = isOs2 ? [read(24, 2), 0] : [read(28, 2), read(30)];
  if (bits === 2 || bits > 32 || compression > COMPRESSION.masks) throw needsServer("Reading this rare kind of BMP");
  const hasRuns = compression === COMPRESSION.runsOf8 || compression === COMPRESSION.runsOf4;
  const pixelBytes = hasRuns ? read(34) : 4 * Math.ceil((width * bits) / 32) * height;
  if (read(10) + pixelBytes > file.length) throw damagedFile("BMP");
  const hasProfile = read(14) === HEADER_BYTES.withProfile && textOf(file, 70, 74) === "DEBM";
  const profileStart = FILE_HEADER_BYTES + read(126);
  return {
    width,
    height,
    colours: bits > 8 ? "full" : "palette",
    hasAlpha: bits === 32 || bits === 16 || hasRuns,
    density: isOs2 ? undefined : densityOf(read(38), read(42), METRES_PER_INCH),
    profile: hasProfile ? file.subarray(profileStart, profileStart + read(130)) : undefined,
  };
}
