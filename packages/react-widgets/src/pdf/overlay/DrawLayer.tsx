import type { Box } from "@filewright/sdk";
import { type MouseEvent, type PointerEvent, type ReactElement, useRef, useState } from "react";
import { followPointer } from "../followPointer.ts";
import { boxBetween, boxStyle, type PagePoint, pointOnPage } from "./box.ts";

interface DrawLayerProps {
  onDraw?: (box: Box) => void;
  /** A click or a tap on the page. */
  onTap?: (point: PagePoint) => void;
  /** A finger draws, and so no longer scrolls. Turn it on with a button. A mouse and a pen always draw. */
  drawsByTouch?: boolean;
}

/** Covers a page, and takes what is drawn or tapped on it. Render it before the boxes, so that they lie above it. */
export function DrawLayer({ onDraw, onTap, drawsByTouch }: DrawLayerProps): ReactElement {
  const [draft, setDraft] = useState<Box>();
  const hasDrawn = useRef(false);

  function onPointerDown(press: PointerEvent): void {
    hasDrawn.current = false;
    if (!onDraw || press.button || !press.isPrimary || (press.pointerType === "touch" && !drawsByTouch)) return;
    const layer = press.currentTarget;
    const from = pointOnPage(layer, press);
    followPointer(press, {
      onMove(event) {
        hasDrawn.current = true;
        setDraft(boxBetween(from, pointOnPage(layer, event)));
      },
      onEnd(event) {
        setDraft(undefined);
        if (event) onDraw(boxBetween(from, pointOnPage(layer, event)));
      },
    });
  }

  function onClick(event: MouseEvent): void {
    if (!hasDrawn.current) onTap?.(pointOnPage(event.currentTarget, event));
  }

  return (
    <div className="fw-draw" data-draws={onDraw && (drawsByTouch ? "touch" : "")} {...{ onPointerDown, onClick }}>
      {draft && <div className="fw-draft" style={boxStyle(draft)} />}
    </div>
  );
}
