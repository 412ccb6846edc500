import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";
import { useBeforePaint } from "../../hooks/useBeforePaint.ts";
import { directionOf } from "../../locales/index.ts";
import { useViewSize } from "../../preview/PageViewer/useViewSize.ts";
import { ViewerBar } from "../../preview/PageViewer/ViewerBar.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { PdfDocument } from "../PdfTool/frame.ts";
import { gapAt, indexAfterKey, layOutGrid, PADDING, placeOf, usualShape } from "./gridLayout.ts";
import css from "./PageGrid.css?inline";
import { Thumbnail } from "./Thumbnail.tsx";
import { useScrollRows } from "./useScrollRows.ts";
import { type TileDrag, useTileDrag } from "./useTileDrag.ts";

export interface GridPage {
  key: string;
  document: PdfDocument;
  /** In its document, from 1. */
  page: number;
  /** Clockwise, in degrees. */
  rotate?: number;
}

export interface Tile {
  /** Its name for a screen reader. */
  label: string;
  selected: boolean;
  /** For the style sheet, as `data-look`. */
  look?: string;
  /** The line under the picture, and anything over it. */
  content: ReactNode;
}

/** The tile that keys act on. A new object scrolls to it, unless it `stays`. */
export interface Cursor {
  index: number;
  stays?: boolean;
}

interface PageGridProps<Item extends GridPage> {
  pages: Item[];
  tile(page: Item, index: number): Tile;
  /** What the keys do, for a screen reader. */
  help: string;
  cursor: Cursor;
  onCursor(cursor: Cursor): void;
  /** A click, a tap, Space or Enter. */
  onPress(index: number, isShift: boolean): void;
  /** Any other key. `to` is the tile that it leads to. Call `preventDefault` to keep the cursor where it is. */
  onKey?: (event: KeyboardEvent, to?: number) => void;
  /** Lets tiles be dragged. `gap` is the number of tiles before the place of the drop. */
  onDrop?: (index: number, gap: number) => void;
}

/**
 * Pages as thumbnails. Only those near the view are in the DOM. The focus stays on the list, so that it is not lost
 * when a tile is scrolled away or deleted.
 */
export function PageGrid<Item extends GridPage>(props: PageGridProps<Item>): ReactElement {
  const { pages, tile, help, cursor, onCursor, onPress, onKey, onDrop } = props;
  const t = useStrings(ORGANIZE_STRINGS);
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewSize(scroller);
  const [zoom, setZoom] = useState(0);
  /** The first tile in view. It stays there through a zoom or a resize. */
  const anchor = useRef(0);
  const isRtl = directionOf(t.locale) === "rtl";
  const count = pages.length;
  const active = Math.min(cursor.index, count - 1);

  const sizes = pages[0]?.document.preview.pages;
  const shape = useMemo(() => usualShape(sizes ?? []), [sizes]);
  const layout = layOutGrid(count, shape, view.width, zoom);
  const { columns, room, tile: tileSize } = layout;
  const { firstRow, lastRow, isRushing, follow } = useScrollRows(tileSize.height);
  const gapOf = ({ x, y }: TileDrag): ReturnType<typeof gapAt> => gapAt(layout, count, isRtl ? view.width - x : x, y);
  const { drag, press, hasDragged } = useTileDrag(scroller, (ended) => onDrop?.(ended.index, gapOf(ended).index));

  useBeforePaint(() => {
    if (!scroller.current || !view.width) return;
    scroller.current.scrollTop = placeOf(layout, anchor.current).top - PADDING;
  }, [columns, tileSize.height, view.width]);

  // The rows in view also change with the size of the view and of the tiles.
  useBeforePaint(() => void (scroller.current && follow(scroller.current)), [tileSize.height, view, count]);

  useBeforePaint(() => {
    const element = scroller.current;
    if (!element || cursor.stays || !view.width) return;
    const place = placeOf(layout, active).top - PADDING;
    // A jump from a field puts the tile at the top, since the sticky footer may cover the bottom.
    if (!element.matches(":focus")) element.scrollTop = place;
    else element.querySelector("[data-active]")?.scrollIntoView({ block: "nearest" });
  }, [cursor]);

  function followScroll(element: HTMLElement): void {
    if (view.width) anchor.current = Math.round(element.scrollTop / tileSize.height) * columns;
    follow(element);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!count || event.target !== event.currentTarget) return;
    const to = indexAfterKey(event.key, active, count, columns, isRtl);
    if (event.key === " " || event.key === "Enter") {
      event.preventDefault();
      onCursor({ index: active });
      onPress(active, event.shiftKey);
      return;
    }
    onKey?.(event, to);
    if (to === undefined || event.defaultPrevented) return;
    event.preventDefault();
    onCursor({ index: to });
  }

  function onClick({ target, shiftKey }: MouseEvent, index: number): void {
    if (hasDragged() || (target as Element).closest("button")) return;
    onCursor({ index, stays: true });
    onPress(index, shiftKey);
  }

  const first = Math.max(firstRow - 1, 0) * columns;
  const near = Array.from({ length: (lastRow + 2) * columns - first }, (_, index) => first + index);
  // A screen reader needs the active tile, and a touch ends if its tile goes.
  const shown = view.width ? [...new Set([...near, active, drag?.index ?? active])].sort((a, b) => a - b) : [];
  const isInView = (index: number): boolean => index >= firstRow * columns && index < (lastRow + 1) * columns;
  const held = drag && pages[drag.index];
  const isHeldSelected = held && tile(held, drag.index).selected;
  const gap = drag && gapOf(drag);
  const tileId = (page?: Item): string | undefined => (page && view.width ? `${id}${page.key}` : undefined);

  function renderTile(index: number): ReactNode {
    const page = pages[index];
    if (!page) return null;
    const { start, top } = placeOf(layout, index);
    const place = { top, insetInlineStart: `${start}px` };
    // A blank is cheap to draw, and asks for no picture.
    if (isRushing && index !== active && page !== held) {
      return (
        <div key={page.key} className="fw-tile" style={place} aria-hidden>
          <div className="fw-tile-blank" style={room}>
            {(index + 1).toLocaleString(t.locale)}
          </div>
        </div>
      );
    }
    const { label, selected, look, content } = tile(page, index);
    // The list takes the focus and the keys for all its options.
    const asOption = {
      role: "option",
      "aria-selected": selected,
      "aria-posinset": index + 1,
      "aria-setsize": count,
      onClick: (event: MouseEvent) => onClick(event, index),
    };
    return (
      <div
        key={page.key}
        id={tileId(page)}
        className="fw-tile"
        style={{ ...tileSize, ...place }}
        data-look={look}
        data-active={index === active || undefined}
        data-held={page === held || (isHeldSelected && selected) || undefined}
        onPointerDown={onDrop && ((event) => press(event, index))}
        {...asOption}
      >
        <span className="fw-hidden">{label}</span>
        <div aria-hidden>
          <Thumbnail
            document={page.document}
            page={page.page}
            rotate={page.rotate}
            room={room}
            isVisible={isInView(index)}
          />
          {content}
        </div>
      </div>
    );
  }

  const zoomTo = (wanted: number): (() => void) | undefined =>
    wanted >= 1 && wanted <= layout.maxColumns
      ? () => setZoom(layOutGrid(count, shape, view.width, 0).columns - wanted)
      : undefined;

  return (
    <>
      <Sheet css={css} />
      <div
        ref={scroller}
        className="fw-grid"
        role="listbox"
        tabIndex={0}
        aria-multiselectable
        aria-label={t("grid.pages")}
        aria-describedby={id}
        aria-activedescendant={tileId(pages[active])}
        data-dragging={drag && ""}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => followScroll(currentTarget)}
      >
        <div className="fw-tiles" style={{ height: view.width ? layout.height : 0 }}>
          {shown.map(renderTile)}
          {gap && (
            <div
              className="fw-grid-gap"
              style={{ top: gap.top, insetInlineStart: `${gap.start}px`, height: room.height }}
            />
          )}
          {held && (
            <div className="fw-grid-held" style={{ left: drag.x, top: drag.y }} aria-hidden>
              <Thumbnail document={held.document} page={held.page} rotate={held.rotate} room={room} isVisible />
            </div>
          )}
        </div>
      </div>
      <p id={id} hidden>
        {help}
      </p>
      <ViewerBar
        page={Math.min(isInView(active) ? active + 1 : firstRow * columns + 1, count)}
        count={count}
        onGoTo={(page) => Number.isInteger(page) && page > 0 && onCursor({ index: page - 1 })}
        onEnter={() => scroller.current?.focus()}
        onZoomOut={zoomTo(columns + Math.ceil(columns / 4)) ?? zoomTo(columns + 1)}
        onZoomIn={zoomTo(columns - Math.ceil(columns / 4))}
      />
    </>
  );
}
