/** The lightness and the opacity of a computed colour, each from 0 to 1. */
function measure(color: string): [lightness: number, alpha: number] {
  const [first = 0, second = 0, third = 0, alpha = 1] = Array.from(
    color.matchAll(/[ (](none|-?\d[\d.e-]*)/g),
    ([, part]) => Number(part) || 0,
  );
  // lab() and lch() start with a lightness out of 100, and oklab() and oklch() with one out of 1.
  const isPerceptual = /^[lo]/.test(color);
  const value = isPerceptual ? first : 0.3 * first + 0.59 * second + 0.11 * third;
  return [value / (color[0] === "r" ? 255 : color[0] === "l" ? 100 : 1), alpha];
}

const parentOf = (node: Element): Element | undefined =>
  node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

/** The nearest solid background decides. Over a picture or the browser's own canvas, light text means a dark page. */
function isDark(parent: Element): boolean {
  for (let node: Element | undefined = parent; node; node = parentOf(node)) {
    const style = getComputedStyle(node);
    const [lightness, alpha] = measure(style.backgroundColor);
    if (style.backgroundImage !== "none") break;
    if (alpha > 0.5) return lightness < 0.5;
  }
  return measure(getComputedStyle(parent).color)[0] > 0.6;
}

/** A style can change without a change to the DOM: a transition ends, a sheet arrives, or `:checked` matches. */
const EVENTS = ["transitionend", "load", "change"];

/** Keeps a widget's `data-fw-theme` at the look of the page behind it. Returns a function that stops that. */
export function followPage(element: HTMLElement): (() => void) | undefined {
  const { dataset, ownerDocument: page } = element;
  // A widget inside another inherits its colours.
  if (element.parentElement?.closest(".fw")) return void delete dataset.fwTheme;

  let frame = 0;
  function update(): void {
    frame = 0;
    const parent = parentOf(element);
    const theme = parent && isDark(parent) ? "dark" : "light";
    if (dataset.fwTheme !== theme) dataset.fwTheme = theme;
  }
  function schedule(): void {
    frame ||= requestAnimationFrame(update);
  }

  const observer = new MutationObserver(schedule);
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const root of [page, element.getRootNode()]) {
    observer.observe(root, { attributes: true, childList: true, subtree: true });
    for (const name of EVENTS) root.addEventListener(name, schedule, options);
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", schedule, options);
  update();
  return () => {
    observer.disconnect();
    listening.abort();
    cancelAnimationFrame(frame);
  };
}
