import type { Frame } from "playwright-core";
import type { Document } from "../../../../platform/sandbox/page-types.ts";
import { shownMarkup } from "../../shown-markup.ts";

/** A frame from another site is most often an advert or a widget, unless it takes this share of the window. */
const MAIN_FRAME_SHARE = 0.4;
const SMALLEST_SIDE = 20;

function isContent(frame: Frame, { width, height }: { width: number; height: number }): boolean {
  const [page, url] = [frame.page(), frame.url()];
  if (Math.min(width, height) < SMALLEST_SIDE || !/^(?:https?:|about:srcdoc)/.test(url)) return false;
  const window = page.viewportSize() ?? { width, height };
  const isOwn = url === "about:srcdoc" || new URL(url).hostname === new URL(page.url()).hostname;
  return isOwn || width * height >= window.width * window.height * MAIN_FRAME_SHARE;
}

/** Marks the frame's place in its parent, and returns its content. A frame that is no content gives nothing. */
async function markAndRead(frame: Frame, number: number): Promise<string | undefined> {
  const element = await frame.frameElement();
  const box = await element.boundingBox();
  if (!box || !isContent(frame, box) || !(await element.isVisible())) return undefined;
  const content = /<body>(.*)<\/body>/s.exec(await markupWithFrames(frame))?.[1] ?? "";
  await element.evaluate((node: { after(other: unknown): void; ownerDocument: Document }, number) => {
    const mark = node.ownerDocument.createElement("div");
    mark.setAttribute("data-filewright-frame", `${number}`);
    node.after(mark);
  }, number);
  return content;
}

/** The markup of what a page shows, with the content of each frame in its place. */
export async function markupWithFrames(frame: Frame): Promise<string> {
  const contents = new Map<string, string>();
  for (const child of frame.childFrames()) {
    // Adverts reload, come and go while the page is read.
    const content = await markAndRead(child, contents.size).catch(() => undefined);
    if (content !== undefined) contents.set(`<div data-filewright-frame="${contents.size}"></div>`, content);
  }
  const markup = await frame.evaluate(shownMarkup);
  return [...contents].reduce((whole, [place, content]) => whole.replace(place, () => `<div>${content}</div>`), markup);
}
