import { warning } from "@filewright/protocol/catalogue";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Route } from "../../../engine.ts";
import { hasFeature } from "../../facts.ts";
import { EBOOKS, SLIDE_PACKAGES, WORD_PACKAGES } from "../../formats.ts";
import { stylingLosses } from "../../losses.ts";
import { REWRITER_NEEDS } from "../../rewrite/index.ts";
import { convert } from "./convert.ts";
import { PAGE_READER, PAGE_READER_NEEDS } from "./page-reader.ts";

const MARKUP_TARGETS = "md txt tex rst org textile mediawiki dokuwiki jira docbook ipynb".split(" ");
const ALL_TARGETS = ["docx", "html", "epub", ...MARKUP_TARGETS];
const OTHER_MARKUP = "tex rst org textile mediawiki dokuwiki jira creole muse t2t man".split(" ");

const viaPageReader = { loss: LOSS.some, warm: PAGE_READER, convert } satisfies Partial<Route>;

const fromSlides = {
  ...viaPageReader,
  from: SLIDE_PACKAGES,
  losses: stylingLosses,
} satisfies Partial<Route>;

const ROUTES: Route[] = [
  { ...viaPageReader, from: ["md"], to: ALL_TARGETS, loss: LOSS.slight, options: ["encoding"] },
  { from: OTHER_MARKUP, to: ALL_TARGETS, loss: LOSS.slight, options: ["encoding"], convert },
  { from: ["docbook", "jats", "opml", "ipynb"], to: ALL_TARGETS, loss: LOSS.slight, convert },
  { from: ["md"], to: ["pptx"], loss: LOSS.some, options: ["encoding"], convert },
  {
    ...viaPageReader,
    from: ["html"],
    to: ["docx", "epub", ...MARKUP_TARGETS],
    options: ["encoding"],
    losses: (facts, target) =>
      facts.format === "html" && !MARKUP_TARGETS.includes(target.id)
        ? [warning("page_styles_lost")]
        : stylingLosses(facts, target),
  },
  { from: WORD_PACKAGES, to: MARKUP_TARGETS, loss: LOSS.some, losses: stylingLosses, options: ["password"], convert },
  { ...fromSlides, to: ["txt"], options: ["password", "pages"] },
  { ...fromSlides, to: ["md"], options: ["password", "pages", "page_marks"] },
  // calibre keeps more of a document's formatting in a book, but drops its equations.
  {
    from: WORD_PACKAGES,
    to: ["epub"],
    loss: LOSS.some,
    options: ["password"],
    preferred: true,
    when: (facts) => hasFeature(facts, "equations"),
    convert,
  },
  { ...viaPageReader, from: ["epub"], to: ["html", ...MARKUP_TARGETS], losses: stylingLosses },
  {
    ...viaPageReader,
    from: ["epub"],
    to: ["docx"],
    options: ["page_size"],
    losses: (facts) => (EBOOKS.includes(facts.format) ? [warning("book_styles_lost")] : []),
  },
];

/** Only Markdown has a choice of where its pictures go, so it gets a route of its own. */
function withMarkdownApart(route: Route): Route[] {
  if (!route.to.includes("md")) return [route];
  return [
    { ...route, to: route.to.filter((id) => id !== "md") },
    { ...route, to: ["md"], options: [...(route.options ?? []), "pictures"] },
  ];
}

export const pandoc: Engine = {
  id: "pandoc",
  name: "Pandoc",
  licence: "GPL-2.0-or-later",
  needs: joinNeeds(REWRITER_NEEDS, PAGE_READER_NEEDS, {
    // The filters run base64.
    programs: ["pandoc", "base64"],
    // Pandoc runs rsvg-convert, if it is installed, to add the bitmap that old versions of Word show for an SVG.
    apt: ["pandoc", "librsvg2-bin"],
    brew: ["pandoc", "librsvg"],
  }),
  routes: ROUTES.flatMap(withMarkdownApart),
};
