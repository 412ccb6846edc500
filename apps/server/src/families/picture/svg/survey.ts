import type { Header } from "@filewright/protocol/rules/picture/facts";
import { Parser } from "htmlparser2";
import { isSupportedElement, isSupportedStyleSheet, isSupportedText, sizingSelectors } from "./librsvg-subset.ts";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
/** Nothing inside these is drawn. */
const INVISIBLE = ["metadata", "title", "desc", "script"];
const LENGTH = /^\s*[\d.]+(?:e\d+)?[a-z]*\s*$/i;

/** Finds out from the markup whether an SVG needs a browser, and whether it states a size. */
export function surveySvg(markup: string): Pick<Header, "needsBrowser" | "isUnsized"> {
  const survey = { needsBrowser: false, isUnsized: false };
  const open: { name: string; hasFontSize: boolean }[] = [];
  const sizing = new Set<string>();
  const svgPrefixes = new Set([""]);
  let [text, invisibleDepth] = ["", 0];
  const expect = (isSupported: boolean): void => {
    survey.needsBrowser ||= !isSupported;
  };
  const endText = (): void => {
    const { name, hasFontSize } = open.at(-1) ?? {};
    if (name === "style") {
      expect(isSupportedStyleSheet(text));
      for (const selector of sizingSelectors(text)) sizing.add(selector);
    } else if (text && (name === "text" || name === "tspan" || (name === "a" && text.trim()))) {
      // Text of no stated size has 12 pixels in librsvg, and 16 in a browser.
      expect(Boolean(hasFontSize) && isSupportedText(text));
    }
    text = "";
  };
  const parser = new Parser(
    {
      onprocessinginstruction: (name) => expect(name !== "?xml-stylesheet"),
      onopentag(tag, attributes) {
        const stated = Object.entries(attributes);
        for (const [key, value] of stated) if (value === SVG_NAMESPACE) svgPrefixes.add(key.replace("xmlns:", ""));
        const [name = "", prefix = ""] = tag.split(":").reverse();
        const { viewBox, width = "", height = "" } = attributes;
        if (open.length === 0) survey.isUnsized = !viewBox && !(LENGTH.test(width) && LENGTH.test(height));
        endText();
        const classes = (attributes.class ?? "").split(/\s+/).map((each) => `.${each}`);
        const isSized = [name, ...classes].some((selector) => sizing.has(selector));
        const statesSize = "font-size" in attributes || Boolean(attributes.style?.includes("font-size"));
        open.push({ name, hasFontSize: isSized || statesSize || Boolean(open.at(-1)?.hasFontSize) });
        // Editors keep their own notes in other namespaces.
        if (invisibleDepth > 0 || INVISIBLE.includes(name) || !svgPrefixes.has(prefix)) invisibleDepth += 1;
        else expect(isSupportedElement(name, attributes, open.length === 1));
      },
      ontext(part) {
        if (invisibleDepth === 0) text += part;
      },
      onclosetag() {
        endText();
        open.pop();
        if (invisibleDepth > 0) invisibleDepth -= 1;
      },
    },
    { xmlMode: true },
  );
  parser.end(markup);
  return survey;
}
