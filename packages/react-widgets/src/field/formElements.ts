/** A `<filewright-field>`. It takes part in its form in place of the input inside it. */
export interface FormElement {
  element: HTMLElement;
  internals: ElementInternals;
  /** From `setCustomValidity`. */
  customMessage: string;
  /** A value that was set before the field had loaded. */
  earlyValue?: string;
  /** Set by the field once it has loaded. Brings the element's value and validity up to date. */
  sync?: () => void;
  /** Set by the field once it has loaded. It holds the value. */
  carrier?: HTMLInputElement;
}

export const FORM_ELEMENTS = /* @__PURE__ */ new WeakMap<Element, FormElement>();
