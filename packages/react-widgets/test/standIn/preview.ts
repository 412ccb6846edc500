import { type FilePreview, FilewrightError, type PreviewOptions } from "@filewright/sdk";

const A4 = { width: 595, height: 842 };
const SLIDE = { width: 842, height: 474 };

function drawn({ width, height }: typeof A4, text: string, fill = "#fff"): string {
  const markup = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"><rect width="100%" height="100%" fill="${fill}"/><text x="60" y="100" font-size="32" font-family="sans-serif">${text}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(markup)}`;
}

/** Decides by the file's name, which is undefined for a file that is gone. The password of a "locked" one is "secret". */
export function standInPreview(name: string | undefined, { password }: PreviewOptions = {}): FilePreview {
  if (!name) throw new FilewrightError("not_found", "This file does not exist.");
  if (name.includes("locked") && password !== "secret") {
    throw password
      ? new FilewrightError("wrong_password", "That password does not open this file. Check it and try again.")
      : new FilewrightError("password_required", "This file is protected. Enter its password and try again.");
  }
  if (name.endsWith(".zip")) return { kind: "none", name };
  if (/\.(png|jpg|webp|heic)$/.test(name))
    return { kind: "picture", name, size: SLIDE, url: drawn(SLIDE, "A picture", "#9cd") };
  const pages = Array.from({ length: name.includes("long") ? 1000 : 3 }, (_, index) => (index % 5 === 1 ? SLIDE : A4));
  return { kind: "pages", name, pages, pageUrl: async (page) => drawn(pages[page - 1] ?? A4, `Page ${page}`) };
}
