/** The parts of the DOM with which code in a page copies and changes markup. See `page-types.ts` for the reason. */

import type { Style } from "../../platform/sandbox/page-types.ts";

type List<Item> = Iterable<Item> & { readonly length: number };
export type Content = Tag | string;

export interface Text {
  readonly nodeType: 3;
  readonly data: string;
}

export interface Tag {
  readonly nodeType: 1;
  readonly localName: string;
  readonly parentElement: Tag | null;
  readonly firstElementChild: Tag | null;
  readonly previousElementSibling: Tag | null;
  readonly children: List<Tag>;
  readonly childNodes: List<Tag | Text>;
  readonly shadowRoot: Pick<Tag, "childNodes"> | null;
  readonly outerHTML: string;
  readonly style: Style;
  readonly href?: string;
  readonly currentSrc?: string;
  readonly src?: string;
  id: string;
  textContent: string;
  assignedNodes?(): (Tag | Text)[];
  getAttribute(name: string): string | null;
  getAttributeNames(): string[];
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  matches(selector: string): boolean;
  closest(selector: string): Tag | null;
  querySelectorAll(selector: string): List<Tag>;
  append(...content: (Content | Text)[]): void;
  appendChild(child: Tag): Tag;
  replaceWith(...content: (Content | Text)[]): void;
  remove(): void;
}

export interface Markup extends Pick<Tag, "querySelectorAll"> {
  readonly title: string;
  readonly baseURI: string;
  readonly documentElement: Tag;
  readonly head: Tag;
  readonly body: Tag;
  readonly implementation: { createHTMLDocument(title: string): Markup };
  createElement(name: string): Tag;
  importNode(node: Tag, isDeep: boolean): Tag;
}
