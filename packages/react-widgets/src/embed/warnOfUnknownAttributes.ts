/** Prefixes of HTML and of frameworks, and names with a sign that only a framework uses, as in `:to` or `_ngcontent`. */
const FOREIGN =
  /^(data|aria|[bvx]|hx|phx|lwc|up)-|^(ng|item|formcontrol)|^(class|is|exportparts|xmlns|key|ref)$|^_|[^\w-]/;

const warned = new Set<string>();

function isGlobal(name: string): boolean {
  for (const property in HTMLElement.prototype) if (property.toLowerCase() === name) return true;
  return false;
}

/** Warns once for each tag and attribute, also of one that is set later. */
export function warnOfUnknownAttributes(element: HTMLElement, valid: string[]): void {
  function check(): void {
    if (!element.isConnected) return;
    for (const name of element.getAttributeNames()) {
      if (valid.includes(name) || FOREIGN.test(name) || isGlobal(name)) continue;
      const message = `<${element.localName}> has no attribute "${name}". It takes: ${valid.join(", ")}.`;
      if (!warned.has(message)) console.warn(message);
      warned.add(message);
    }
  }
  new MutationObserver(check).observe(element, { attributes: true });
  check();
}
