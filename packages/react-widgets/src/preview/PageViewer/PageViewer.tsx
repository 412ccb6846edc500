import type { PagesPreview } from "@filewright/sdk";
import { type ReactElement, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useBeforePaint } from "../../hooks/useBeforePaint.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { classes } from "../../primitives/classes.ts";
import { icon, Plus } from "../../primitives/icons.tsx";
import { Root } from "../../primitives/Root/Root.tsx";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { GAP, indexAt, layOut } from "./layout.ts";
import { Page } from "./Page.tsx";

export interface PageViewerProps {
  /** From `client.preview`. Give the viewer a new `key` with another document. */
  preview: Omit<PagesPreview, "kind">;
  /** Content over a page, which counts from 1. Position it absolutely, in percent. Only pages near the view exist. */
  renderOverlay?: (page: number) => ReactNode;
  /** A page could not be loaded. */
  onPageError?: () => void;
  className?: string;
}

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3];
/** On a wide screen, a page that filled the width would show only a few lines. */
const MAX_FITTED_WIDTH = 900;
/** Safari does not focus a scrolling element by itself. */
const TAKES_ARROW_KEYS = { tabIndex: 0 };
const Minus = icon("M5 12h14");

/** Scrolls through pages. Only those near the view are in the DOM, so a thousand cost no more than five. */
export function PageViewer({ preview, renderOverlay, onPageError, className }: PageViewerProps): ReactElement {
  const { name, pages, pageUrl } = preview;
  const t = useStrings(PREVIEW_STRINGS);
  const scroller = useRef<HTMLElement>(null);
  const [view, setView] = useState({ width: 0, height: 0 });
  const [top, setTop] = useState(0);
  const [zoomStep, setZoomStep] = useState(ZOOMS.indexOf(1));
  const [typed, setTyped] = useState<string>();
  /** The top of the view, as a page and a fraction of it. It stays in place through a zoom or a resize. */
  const anchor = useRef({ index: 0, fraction: 0 });

  const fitted = Math.min(Math.max(view.width - 2 * GAP, 0), MAX_FITTED_WIDTH);
  const width = Math.round(fitted * (ZOOMS[zoomStep] ?? 1));
  const { boxes, height } = useMemo(() => layOut(pages, width), [pages, width]);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    let frame = 0;
    // In the next frame: a new width changes the height, which the browser would report as a loop.
    const observer = new ResizeObserver(() => {
      frame = requestAnimationFrame(() => setView({ width: element.clientWidth, height: element.clientHeight }));
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);

  useBeforePaint(() => {
    const [element, box] = [scroller.current, boxes[anchor.current.index]];
    if (!element || !box) return;
    element.scrollTop = box.top - GAP + anchor.current.fraction * (box.height + GAP);
    element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2;
    setTop(element.scrollTop);
  }, [boxes]);

  function followScroll({ scrollTop }: HTMLElement): void {
    const index = indexAt(boxes, scrollTop + GAP);
    const box = boxes[index];
    if (box && width) anchor.current = { index, fraction: (scrollTop + GAP - box.top) / (box.height + GAP) };
    setTop(scrollTop);
  }

  function goTo(text: string): void {
    setTyped(text);
    const box = boxes[Math.min(Number(text), pages.length) - 1];
    if (box) scroller.current?.scrollTo({ top: box.top - GAP });
  }

  const bottom = top + view.height;
  const first = indexAt(boxes, top - view.height / 2);
  const near = width ? boxes.slice(first, indexAt(boxes, bottom + view.height) + 1) : [];
  // The first page that is still well in view. Short pages at the end never reach the top.
  const reading = near.findIndex((box) => box.top + box.height - Math.min(box.height, view.height) / 2 > top);
  const current = top > 0 && bottom >= height - 1 ? pages.length : first + Math.max(reading, 0) + 1;

  const zoomButton = (step: number): object => ({
    "aria-disabled": !ZOOMS[step],
    onClick: () => ZOOMS[step] && setZoomStep(step),
  });

  return (
    <Root className={classes("fw-stack", className)}>
      <div className="fw-cluster">
        <input
          className="fw-input fw-page-number"
          form=""
          inputMode="numeric"
          aria-label={t("preview.page")}
          value={typed ?? current}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onChange={({ currentTarget }) => goTo(currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && scroller.current?.focus()}
          onBlur={() => setTyped(undefined)}
        />
        <span className="fw-note fw-grow">{t("preview.ofPages", { count: pages.length })}</span>
        <Button variant="ghost" icon={Minus} label={t("preview.zoomOut")} {...zoomButton(zoomStep - 1)} />
        <Button variant="ghost" icon={Plus} label={t("preview.zoomIn")} {...zoomButton(zoomStep + 1)} />
      </div>
      <section
        ref={scroller}
        className="fw-pages"
        dir="ltr"
        aria-label={name}
        {...TAKES_ARROW_KEYS}
        onScroll={({ currentTarget }) => followScroll(currentTarget)}
        onWheel={() => setTyped(undefined)}
      >
        {width > 0 && (
          <div
            className="fw-page-stack"
            style={{ position: "relative", width: width + 2 * GAP, height, margin: "auto" }}
          >
            {near.map((box, index) => {
              const number = first + index + 1;
              const isVisible = box.top < bottom && box.top + box.height > top;
              return (
                <Page key={number} {...{ number, box, isVisible, pageUrl }} onError={onPageError}>
                  {renderOverlay?.(number)}
                </Page>
              );
            })}
          </div>
        )}
      </section>
    </Root>
  );
}
