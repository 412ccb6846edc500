import { warning } from "@filewright/protocol/catalogue";
import { LIGHT_MARKUP, WORD_PACKAGES } from "../../families/document/formats.ts";
import { holds } from "../../families/document/holds.ts";
import { stylingLosses } from "../../families/document/losses.ts";
import { type Engine, LOSS } from "../engine.ts";
import { convert } from "./convert.ts";

const MARKUP_TARGETS = "md txt tex rst org textile mediawiki dokuwiki jira docbook ipynb".split(" ");
// Of two chains with equal loss the first wins, so PDF is reached by way of DOCX, with its page options.
const ALL_TARGETS = ["docx", "html", "epub", ...MARKUP_TARGETS];

export const pandoc: Engine = {
  id: "pandoc",
  name: "Pandoc",
  licence: "GPL-2.0-or-later",
  // Word needs a bitmap beside each SVG, which rsvg-convert draws.
  needs: { programs: ["pandoc"], apt: ["pandoc", "librsvg2-bin"], brew: ["pandoc", "librsvg"] },
  routes: [
    { from: LIGHT_MARKUP, to: ALL_TARGETS, loss: LOSS.slight, options: ["encoding"], convert },
    { from: ["docbook", "jats", "opml", "ipynb"], to: ALL_TARGETS, loss: LOSS.slight, convert },
    { from: ["md"], to: ["pptx"], loss: LOSS.some, options: ["encoding"], convert },
    {
      from: ["html"],
      to: ["docx", "epub", ...MARKUP_TARGETS],
      loss: LOSS.some,
      options: ["encoding"],
      losses: (facts, target) =>
        facts.format === "html" && !MARKUP_TARGETS.includes(target.id)
          ? [warning("page_styles_lost")]
          : stylingLosses(facts, target),
      convert,
    },
    { from: WORD_PACKAGES, to: MARKUP_TARGETS, loss: LOSS.some, losses: stylingLosses, options: ["password"], convert },
    // calibre keeps more of a document's look in a book, but drops its equations.
    {
      from: WORD_PACKAGES,
      to: ["epub"],
      loss: LOSS.some,
      options: ["password"],
      when: (facts) => holds(facts, "equations"),
      convert,
    },
    {
      from: ["epub"],
      to: ["html", ...MARKUP_TARGETS.filter((id) => id !== "txt")],
      loss: LOSS.some,
      losses: stylingLosses,
      convert,
    },
  ],
};
