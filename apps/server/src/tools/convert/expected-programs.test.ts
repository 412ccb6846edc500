import { expect, test } from "vitest";
import { ENGINES } from "../../families/engines.ts";
import { expectedPrograms } from "./expected-programs.ts";
import { Planner } from "./planner.ts";

const planner = new Planner(ENGINES);
const idsFor = (page) => expectedPrograms(planner, page).map(({ id }) => id);

test.each([{ accept: "documents" }, { to: "pdf" }, { accept: "images,.XLSX", to: "pdf" }])(
  "a page with %o expects LibreOffice, the inspectors of both ends, and the content check",
  (page) => {
    const needed = ["libreoffice", "document-reader", "pdf-inspector", "content-check"];
    expect(idsFor(page)).toEqual(expect.arrayContaining(needed));
  },
);

test("other pages expect their own engines", () => {
  expect(idsFor({ accept: "ebooks" })).toContain("calibre");
  expect(idsFor({ accept: "html", to: "pdf" })).toContain("html-printer");
  expect(idsFor({ to: "docx" })).not.toContain("libreoffice");
});

test.each([{}, { to: "webp" }, { accept: "images", to: "pdf" }, { accept: "nonsense" }, { accept: "docx", to: "mp3" }])(
  "a page with %o expects nothing",
  (page) => expect(idsFor(page)).toEqual([]),
);
