import { type ClientOptions, camelCase, type FilewrightClient } from "@filewright/sdk";
import styles from "filewright-styles";
import type { ComponentType, ReactNode } from "react";
import { createRoot, type Root as ReactRoot } from "react-dom/client";
import { ServerProblem } from "../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../hooks/useLoaded.ts";
import { Root } from "../primitives/Root/Root.tsx";
import { Spinner } from "../primitives/Spinner/Spinner.tsx";
import { FilewrightProvider, type FilewrightProviderProps } from "../provider/FilewrightProvider.tsx";
import { COMMON_ATTRIBUTES, readAttribute } from "./attributes.ts";
import { createClient } from "./createClient.ts";
import { warnOfUnknownAttributes } from "./warnOfUnknownAttributes.ts";

export type LoadWidget = () => Promise<ComponentType>;
type Props = ClientOptions & Partial<FilewrightProviderProps>;

const EVENTS = "Add Refuse Upload Start Progress Result Error Cancel Remove Download Analytics".split(" ");

let sheet: CSSStyleSheet | undefined;

/** An adopted sheet needs no exception in a content security policy. */
function adoptStyles(root: Document | ShadowRoot): void {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(`${styles}:where([data-fw-element]:not([hidden])){display:block}`);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}

function LazyWidget({ load, props }: { load: LoadWidget; props: object }): ReactNode {
  const widget = useLoaded(load);
  if (widget.data) return <widget.data {...props} />;
  return <Root className="fw-card">{widget.error ? <ServerProblem of={widget} /> : <Spinner />}</Root>;
}

/** Defines an element that shows a widget in the light DOM, where the host's form and its theme reach it. */
export function defineElement(
  tag: string,
  load: LoadWidget,
  defaultBaseUrl: string,
  ownAttributes: string[],
  extend = (Base: CustomElementConstructor): CustomElementConstructor => Base,
): void {
  const attributes = [...ownAttributes, ...COMMON_ATTRIBUTES];
  class FilewrightElement extends HTMLElement {
    static observedAttributes = attributes;
    #props: Props & Record<string, unknown> = {};
    #root: ReactRoot | undefined;
    #client: FilewrightClient | undefined;

    static {
      for (const name of attributes.map(camelCase)) {
        Object.defineProperty(FilewrightElement.prototype, name, {
          get(this: FilewrightElement): unknown {
            return this.#props[name];
          },
          set(this: FilewrightElement, value: unknown): void {
            if (value !== this.#props[name] && (name === "baseUrl" || name === "protocol")) this.#client = undefined;
            this.#props[name] = value;
            this.#render();
          },
        });
      }
    }

    constructor() {
      super();
      for (const name of EVENTS) {
        this.#props[`on${name}`] = (detail: unknown): boolean =>
          this.dispatchEvent(
            new CustomEvent(`filewright-${name.toLowerCase()}`, { detail, bubbles: true, composed: true }),
          );
      }
      // A property set before this script ran hides the accessor.
      for (const name of attributes.map(camelCase)) {
        if (!Object.hasOwn(this, name)) continue;
        this.#props[name] = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
      }
    }

    attributeChangedCallback(name: string, _before: string | null, value: string | null): void {
      Reflect.set(this, camelCase(name), readAttribute(name, value));
    }

    connectedCallback(): void {
      adoptStyles(this.getRootNode() as Document | ShadowRoot);
      this.dataset.fwElement = "";
      if (!this.#root) {
        this.replaceChildren();
        warnOfUnknownAttributes(this, attributes);
      }
      this.#root ??= createRoot(this);
      this.#render();
    }

    disconnectedCallback(): void {
      // An element that is only being moved is connected again by then, and keeps its files.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#root?.unmount();
        this.#root = undefined;
      });
    }

    #render(): void {
      if (!this.#root) return;
      const props = { ...this.#props };
      this.#client ??= createClient({
        baseUrl: props.baseUrl || defaultBaseUrl,
        protocol: props.protocol,
        token: () => (typeof this.#props.token === "function" ? this.#props.token() : this.#props.token),
      });
      const locale = props.locale ?? this.parentElement?.closest("[lang]")?.getAttribute("lang") ?? undefined;
      const given = Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined));
      this.#root.render(
        <FilewrightProvider {...props} client={this.#client} locale={locale}>
          <LazyWidget load={load} props={given} />
        </FilewrightProvider>,
      );
    }
  }

  // A page may load the script of a second server too.
  if (!customElements.get(tag)) customElements.define(tag, extend(FilewrightElement));
}
