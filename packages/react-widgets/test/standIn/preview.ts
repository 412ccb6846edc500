import {
  type FilePreview,
  FilewrightError,
  type FormField,
  type PreviewOptions,
  type SearchResult,
} from "@filewright/sdk";

const A4 = { width: 595, height: 842 };
const SLIDE = { width: 842, height: 474 };

const at = (top: number, width = 0.4, height = 0.03): FormField["boxes"] => [
  { page: 1, box: { left: 0.1, top, width, height } },
];
const FIELDS: FormField[] = [
  { name: "Name", type: "text", value: "", required: true, boxes: at(0.16) },
  { name: "Agree", type: "checkbox", value: false, boxes: at(0.22, 0.04) },
  { name: "Signature", type: "signature", value: false, boxes: at(0.28, 0.4, 0.07) },
];

function drawn({ width, height }: typeof A4, text: string, fill = "#fff"): string {
  const markup = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"><rect width="100%" height="100%" fill="${fill}"/><text x="60" y="100" font-size="32" font-family="sans-serif">${text}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(markup)}`;
}

/** Finds only the word that `drawn` puts on each page. */
function findInPages(texts: string[], pages: (typeof A4)[]): SearchResult {
  const text = texts.findIndex((each) => /^page$/i.test(each));
  const matches = (text < 0 ? [] : pages).map(({ width, height }, index) => ({
    text,
    page: index + 1,
    boxes: [{ page: index + 1, left: 60 / width, top: 73 / height, width: 78 / width, height: 34 / height }],
    context: { before: "", text: "Page", after: ` ${index + 1}` },
    recognised: false,
  }));
  return { matches, total: matches.length, places: [], unread: [] };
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
  const fields = async (): Promise<FormField[]> => (name.includes("form") ? FIELDS : []);
  return {
    kind: "pages",
    name,
    pages,
    fields,
    search: async (texts) => findInPages(texts, pages),
    pageUrl: async (page) => drawn(pages[page - 1] ?? A4, `Page ${page}`),
  };
}
