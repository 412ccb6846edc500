import { type Format, formatsOf } from "./format.ts";

export const PICTURE_FORMATS: Format[] = [
  ...formatsOf("raster", {
    jpeg: ["JPEG", "image/jpeg", ["jpg", "jpeg", "jpe", "jfif"]],
    png: ["PNG", "image/png"],
    gif: ["GIF", "image/gif"],
    tiff: ["TIFF", "image/tiff", ["tiff", "tif"]],
    webp: ["WebP", "image/webp"],
  }),
  ...formatsOf("vector", { svg: ["SVG", "image/svg+xml"] }),
];
