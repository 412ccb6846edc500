import type { Style } from "../../platform/sandbox/page-types.ts";
import type { Content, Markup, Tag, Text } from "./markup-types.ts";

declare const document: Markup;
declare function getComputedStyle(element: Tag): Style;

/**
 * Returns the markup of what a page shows, in a form that needs no style sheet: hidden parts are gone, formatting is
 * in tags, and addresses are complete. This function is sent to the page as text, so it must be self-contained.
 */
export function shownMarkup(): string {
  type Look = (property: string) => string;
  const SKIPPED = "script, style, link, template, iframe, base, source, meta";
  const PHRASE = /^(a|span|b|strong|i|em|small|code|time|label|cite|\w+-[\w-]+)$/;
  const copy = document.implementation.createHTMLDocument(document.title);

  function lookOf(element: Tag): Look {
    const style = getComputedStyle(element);
    return (property) => style.getPropertyValue(property);
  }

  function isHidden(element: Tag, look: Look): boolean {
    if (look("display") === "none" || element.matches(SKIPPED)) return true;
    // Where scripts run, the content of this tag is only unparsed text.
    if (element.localName === "noscript") return element.children.length === 0;
    if (look("overflow-y") === "hidden" && look("max-height") === "0px") return true;
    if (!["absolute", "fixed"].includes(look("position"))) return false;
    // Text for screen readers is clipped to nothing, or lies far outside the window.
    const isClipped = /^rect\([01]px, [01]px/.test(look("clip")) || /^inset\((50|100)%/.test(look("clip-path"));
    return isClipped || Number.parseFloat(look("left")) < -999;
  }

  /** Pages keep a formula's MathML hidden, beside a rendered copy. */
  function formulaIn(element: Tag | null): Tag | undefined {
    const only = element?.firstElementChild;
    return only?.localName === "math" && only.textContent.trim() === element?.textContent.trim() ? only : undefined;
  }

  function tagsFor(element: Tag, look: Look, outer: Look): string[] {
    if (!element.matches("span, a, p, div")) return [];
    const marks = {
      b: Number(look("font-weight")) >= 600 && Number(outer("font-weight")) < 600,
      i: look("font-style") === "italic" && outer("font-style") !== "italic",
      s: look("text-decoration-line").includes("line-through"),
      sup: look("vertical-align") === "super",
      sub: look("vertical-align") === "sub",
    };
    return Object.entries(marks).flatMap(([tag, isSet]) => (isSet ? tag : []));
  }

  function codeIn(node: Tag | Text): string {
    if (node.nodeType !== 1) return node.nodeType === 3 ? node.data : "";
    const look = lookOf(node);
    // Line numbers cannot be selected.
    if (
      isHidden(node, look) ||
      node.localName === "button" ||
      (look("user-select") === "none" && node.closest("pre *"))
    )
      return "";
    const text = [...node.childNodes].map(codeIn).join("");
    const endsLine = node.localName === "br" || (look("display") === "block" && !text.endsWith("\n"));
    return endsLine ? `${text}\n` : text;
  }

  function listing(element: Tag): Tag {
    const near = [element.firstElementChild, element, element.parentElement, element.parentElement?.parentElement];
    const classes = near.map((one) => one?.getAttribute("class")).join(" ");
    const language = classes.match(/\b(?:language|lang|highlight(?:-source)?)-([\w+#]+)/)?.[1];
    const block = copy.createElement("pre");
    if (language) block.setAttribute("class", `language-${language}`);
    block.textContent = codeIn(element);
    return block;
  }

  function childrenOf(element: Tag): (Tag | Text)[] {
    const assigned = element.assignedNodes?.() ?? [];
    return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
  }

  function emptyCopy(element: Tag): Tag {
    const own = element.localName === "noscript" ? copy.createElement("span") : copy.importNode(element, false);
    for (const name of own.getAttributeNames()) {
      if (/^(on|style$|hidden$|srcset$)/.test(name)) own.removeAttribute(name);
    }
    if (element.href && element.matches('a:not([href^="#"])')) own.setAttribute("href", element.href);
    if (element.localName === "img") {
      const address = element.currentSrc || element.src || "";
      const lazy = /^(data:|$)/.test(address) ? element.getAttribute("data-src") : null;
      const isComplete = lazy && URL.canParse(lazy, document.baseURI);
      own.setAttribute("src", isComplete ? new URL(lazy, document.baseURI).href : (lazy ?? address));
    }
    return own;
  }

  function copyOf(node: Tag | Text, outer: Look): Content[] {
    if (node.nodeType !== 1) return node.nodeType === 3 && outer("visibility") === "visible" ? [node.data] : [];
    const look = lookOf(node);
    const formula = formulaIn(node);
    if (formula) return [copy.importNode(formula, true)];
    const isRenderedFormula = node.matches('[aria-hidden="true"]') && formulaIn(node.previousElementSibling);
    if (isRenderedFormula || isHidden(node, look)) return [];
    if (node.matches("svg, math")) return [copy.importNode(node, true)];
    if (node.localName === "pre") return [listing(node)];
    const own = emptyCopy(node);
    const inner = tagsFor(node, look, outer).reduce((parent, tag) => parent.appendChild(copy.createElement(tag)), own);
    for (const child of childrenOf(node)) inner.append(...copyOf(child, look));
    const display = look("display");
    if (!PHRASE.test(node.localName) || ["inline", "contents"].includes(display) || look("float") === "left")
      return [own];
    // The style sheet sets it apart from its neighbours, in the line or in a block of its own.
    if (/flex|grid/.test(outer("display")) || display.startsWith("inline")) return [" ", own, " "];
    const block = copy.createElement("div");
    block.append(own);
    return [block];
  }

  const { body, documentElement: root } = document;
  for (const name of ["lang", "dir"]) copy.documentElement.setAttribute(name, root.getAttribute(name) ?? "");
  for (const fact of document.querySelectorAll("meta[name], meta[property]"))
    copy.head.append(copy.importNode(fact, false));
  if (body) {
    // Some pages are hidden until a script shows them.
    body.style.setProperty("visibility", "visible", "important");
    for (const child of childrenOf(body)) copy.body.append(...copyOf(child, lookOf(body)));
  }
  return `<!doctype html>${copy.documentElement.outerHTML}`;
}
