import { join } from "node:path";
import sharp, { type Sharp } from "sharp";

const ACCENT = "#3461eb";

/** Draws the installed site's icons from `favicon.svg` in the same folder. */
export async function drawIcons(folder: string): Promise<void> {
  const icon = (size: number): Sharp => sharp(join(folder, "favicon.svg")).resize(size);
  await Promise.all([
    icon(192).toFile(join(folder, "icon-192.png")),
    icon(512).toFile(join(folder, "icon-512.png")),
    icon(512).flatten({ background: ACCENT }).toFile(join(folder, "icon-maskable.png")),
  ]);
}
