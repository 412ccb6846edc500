import { clamp, type PagesPreview } from "@filewright/sdk";
import {
  type ReactElement,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import { useBeforePaint } from "../../hooks/useBeforePaint.ts";
import { useLatest } from "../../hooks/useLatest.ts";
import { classes } from "../../primitives/classes.ts";
import { Root } from "../../primitives/Root/Root.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import css from "../preview.css?inline";
import { GAP, indexAt, layOut } from "./layout.ts";
import { Page } from "./Page.tsx";
import { useViewSize } from "./useViewSize.ts";
import { type Point, useZoomGestures } from "./useZoomGestures.ts";
import { ViewerBar } from "./ViewerBar.tsx";

export interface PageViewerControls {
  /** Scrolls to a page, which counts from 1. With `point`, in fractions of the page, that point comes to the middle. */
  goTo(page: number, point?: { left: number; top: number }): void;
  /** The middle of what is in view of the current page, in fractions of that page. */
  middle(): { page: number; left: number; top: number };
}

export interface PageViewerProps {
  /** From `client.preview`. Give the viewer a new `key` with another document. */
  preview: Omit<PagesPreview, "kind">;
  /**
   * Content over a page, which counts from 1. Position it absolutely, in percent. `scale` is the CSS pixels in one
   * point of the page. Only pages near the view exist.
   */
  renderOverlay?: (page: number, scale: number) => ReactNode;
  /** The page that is being read has changed. */
  onPageChange?: (page: number) => void;
  controlsRef?: Ref<PageViewerControls>;
  /** A page could not be loaded. */
  onPageError?: () => void;
  className?: string;
}

const MIN_ZOOM = 0.5;
const MAX_ZOOM = 6;
const ZOOMS = [MIN_ZOOM, 0.75, 1, 1.5, 2, 3, 4, MAX_ZOOM];
/** On a wide screen, a page that filled the width would show only a few lines. */
const MAX_FITTED_WIDTH = 900;
/** Safari does not focus a scrolling element by itself. */
const TAKES_ARROW_KEYS = { tabIndex: 0 };

/** Scrolls through pages. Only those near the view are in the DOM, so a thousand cost no more than five. */
export function PageViewer(props: PageViewerProps): ReactElement {
  const { preview, renderOverlay, onPageChange, onPageError, controlsRef, className } = props;
  const { name, pages, pageUrl } = preview;
  const scroller = useRef<HTMLElement>(null);
  const view = useViewSize(scroller);
  const [top, setTop] = useState(0);
  const [zoom, setZoom] = useState(1);
  /**
   * A point of the document that stays in place through a zoom or a resize: a page, fractions `down` that page and
   * `across` the stack, and where it is in the view. Without `at`, that is the middle of the view's top edge.
   */
  const anchor = useRef<{ index: number; down: number; across: number; at?: Point }>({
    index: 0,
    down: 0,
    across: 0.5,
  });

  const fitted = clamp(view.width - 2 * GAP, 0, MAX_FITTED_WIDTH);
  const width = Math.round(fitted * zoom);
  const { boxes, height } = useMemo(() => layOut(pages, width), [pages, width]);

  useBeforePaint(() => {
    const { index, down, across, at } = anchor.current;
    const [element, box] = [scroller.current, boxes[index]];
    if (!element || !box) return;
    element.scrollTop = box.top - GAP + down * (box.height + GAP) - (at?.y ?? 0);
    element.scrollLeft = across * element.scrollWidth - (at?.x ?? element.clientWidth / 2);
    setTop(element.scrollTop);
  }, [boxes]);

  function setAnchor({ scrollTop, scrollLeft, scrollWidth, clientWidth }: HTMLElement, at?: Point): void {
    const offset = scrollTop + GAP + (at?.y ?? 0);
    const index = indexAt(boxes, offset);
    const box = boxes[index];
    if (!box || !width || !scrollWidth) return;
    const across = (scrollLeft + (at?.x ?? clientWidth / 2)) / scrollWidth;
    anchor.current = { index, down: (offset - box.top) / (box.height + GAP), across, at };
  }

  function followScroll(element: HTMLElement): void {
    setAnchor(element);
    setTop(element.scrollTop);
  }

  useZoomGestures(scroller, (factor, at) => {
    if (scroller.current) setAnchor(scroller.current, at);
    setZoom((before) => clamp(before * factor, MIN_ZOOM, MAX_ZOOM));
  });

  const goTo: PageViewerControls["goTo"] = (page, point) => {
    const [element, box] = [scroller.current, boxes[page - 1]];
    if (!element || !box) return;
    // The view has not been measured yet.
    if (!width) anchor.current = { index: page - 1, down: 0, across: 0.5 };
    else if (!point) element.scrollTo({ top: box.top - GAP });
    else {
      const left = (element.scrollWidth - view.width) / 2 + (point.left - 0.5) * box.width;
      element.scrollTo({ top: box.top + point.top * box.height - view.height / 2, left });
    }
  };

  const bottom = top + view.height;
  const first = indexAt(boxes, top - view.height / 2);
  const near = width ? boxes.slice(first, indexAt(boxes, bottom + view.height) + 1) : [];
  // The first page that is still well in view. Short pages at the end never reach the top.
  const reading = near.findIndex((box) => box.top + box.height - Math.min(box.height, view.height) / 2 > top);
  const current = top > 0 && bottom >= height - 1 ? pages.length : first + Math.max(reading, 0) + 1;

  const report = useLatest(onPageChange);
  useEffect(() => void (width && report.current?.(current)), [current, width, report]);

  useImperativeHandle(controlsRef, () => ({
    goTo,
    middle(): ReturnType<PageViewerControls["middle"]> {
      const [element, box] = [scroller.current, boxes[current - 1]];
      if (!element || !box || !width) return { page: current, left: 0.5, top: 0.5 };
      const x = element.scrollLeft + (view.width - element.scrollWidth) / 2;
      const y = (Math.max(top, box.top) + Math.min(bottom, box.top + box.height)) / 2 - box.top;
      return { page: current, left: 0.5 + x / box.width, top: y / box.height };
    },
  }));

  const zoomTo = (next?: number): (() => void) | undefined => (next ? () => setZoom(next) : undefined);

  return (
    <Root className={classes("fw-stack", className)}>
      <Sheet css={css} />
      <ViewerBar
        page={current}
        count={pages.length}
        onGoTo={goTo}
        onEnter={() => scroller.current?.focus()}
        onZoomOut={zoomTo(ZOOMS.findLast((step) => step < zoom))}
        onZoomIn={zoomTo(ZOOMS.find((step) => step > zoom))}
      />
      <section
        ref={scroller}
        className="fw-pages"
        dir="ltr"
        aria-label={name}
        {...TAKES_ARROW_KEYS}
        onScroll={({ currentTarget }) => followScroll(currentTarget)}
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
                <Page key={number} {...{ number, box, isVisible, pages, pageUrl }} onError={onPageError}>
                  {renderOverlay?.(number, box.width / (pages[number - 1]?.width ?? 1))}
                </Page>
              );
            })}
          </div>
        )}
      </section>
    </Root>
  );
}
