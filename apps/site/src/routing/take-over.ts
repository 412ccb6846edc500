/** Tells React of a field's text as if it had just been typed. */
function retype(field: HTMLInputElement, text: string): void {
  // React notes what is assigned to `value`, and reports only a difference from that.
  field.value = "";
  Reflect.set(HTMLInputElement.prototype, "value", text, field);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Ends the inline script's watch over the prerendered page, keeping what was typed or autofilled meanwhile. */
export function takeOver(): void {
  if (document.documentElement.hasAttribute("data-ready")) return;
  document.documentElement.setAttribute("data-ready", "");
  for (const field of document.querySelectorAll("input")) {
    const { type, value, defaultValue } = field;
    if (/^(text|email|url)$/.test(type) && value !== defaultValue) queueMicrotask(() => retype(field, value));
  }
}
