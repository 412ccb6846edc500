import { PathNamer } from "./path-namer.ts";
import { shortened } from "./safe-path.ts";

const FORBIDDEN = /[<>:"|?*]/g;
/** Windows treats these as devices, whatever extension follows. */
const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;

/** Turns a result of `safePath` into a path that Windows can create. */
export function windowsPath(path: string): string {
  return path
    .split("/")
    .map((part) => shortened(part.replace(FORBIDDEN, "_").replace(DEVICE, "$&_")).replace(/[. ]+$/, "") || "_")
    .join("/");
}

/** Windows and macOS ignore letter case, and macOS also how an accent is encoded. */
export function windowsNamer(): PathNamer {
  return new PathNamer((path) => path.normalize("NFC").toLowerCase().toUpperCase());
}
