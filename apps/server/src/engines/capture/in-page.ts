/** These functions are sent into the page as text, so each stands alone. */

interface Box {
  readonly parentElement: Box | null;
  readonly clientWidth: number;
  readonly clientHeight: number;
  readonly scrollWidth: number;
  readonly scrollHeight: number;
  readonly style: { setProperty(name: string, value: string, priority: string): void };
  setAttribute(name: string, value: string): void;
}

// The little of the DOM that is used here; its full types would clash with Node's across the server.
declare const document: {
  documentElement: Box;
  body: Box | null;
  getAnimations(): {
    effect: { getComputedTiming(): { endTime: number } } | null;
    finish(): void;
    playbackRate: number;
  }[];
  querySelectorAll(selector: string): Iterable<Box>;
};
declare const innerWidth: number;
declare const innerHeight: number;
declare function getComputedStyle(box: Box): { overflowY: string; position: string };
declare function scrollTo(options: { top: number; behavior: "instant" }): void;
declare function requestAnimationFrame(callback: () => void): void;

/** An app often scrolls a panel and not the page. The page is then made as tall as that panel's content. */
export function unrollMainPanel(): void {
  if (document.documentElement.scrollHeight > innerHeight * 1.1) return;
  const panel = [...document.querySelectorAll("body, body *")].find(
    (box) =>
      box.scrollHeight > box.clientHeight + 1 &&
      box.clientWidth * box.clientHeight > innerWidth * innerHeight * 0.4 &&
      /auto|scroll/.test(getComputedStyle(box).overflowY),
  );
  for (let box = panel ?? null; box; box = box.parentElement) {
    const free = { height: "auto", "max-height": "none", overflow: "visible", bottom: "auto", "flex-basis": "auto" };
    for (const [name, value] of Object.entries(free)) box.style.setProperty(name, value, "important");
    if (getComputedStyle(box).position === "fixed") box.style.setProperty("position", "absolute", "important");
  }
}

/** Shows each screenful for a frame, so that whatever waits to be seen loads. Gives the page's height before that. */
export async function scrollThrough({ from, patienceMs }: { from: number; patienceMs: number }): Promise<number> {
  for (const lazy of document.querySelectorAll("[loading=lazy i]")) lazy.setAttribute("loading", "eager");
  const height = Math.max(document.documentElement.scrollHeight, document.body?.scrollHeight ?? 0);
  const deadline = Date.now() + patienceMs;
  for (let top = from; top < height && Date.now() < deadline; top += innerHeight) {
    scrollTo({ top, behavior: "instant" });
    await new Promise<void>((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  return height;
}

export async function returnToTop(): Promise<void> {
  scrollTo({ top: 0, behavior: "instant" });
  await new Promise<void>((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Or else what fades in would be printed half way. */
export function finishAnimations(): void {
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
}

/** In print, a fixed bar would cover some text on every sheet. */
export function unpinBars(): void {
  for (const box of document.querySelectorAll("body *")) {
    if (getComputedStyle(box).position === "fixed") box.style.setProperty("position", "absolute", "important");
  }
}

export function measure(): { width: number; height: number } {
  const { documentElement: root, body } = document;
  return { width: root.scrollWidth, height: Math.max(root.scrollHeight, body?.scrollHeight ?? 0) };
}
