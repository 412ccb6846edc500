import type { Box } from "@filewright/sdk";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import { classes } from "../../primitives/classes.ts";
import { X } from "../../primitives/icons.tsx";
import { PDF_STRINGS } from "../../strings/pdf.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { followPointer } from "../followPointer.ts";
import { usePdfFrame } from "../PdfTool/frame.ts";
import { boxStyle, type Corner, moveBox, pointOnPage, resizeBox } from "./box.ts";

interface MovableBoxProps {
  box: Box;
  /** Its name for a screen reader. */
  label: string;
  /** Called at the end of a drag, and for each key. Pass `step` to `useUndo`, so that a run of keys is one change. */
  onChange(box: Box, step?: string): void;
  /** Adds a button, and the Delete key. */
  onRemove?: () => void;
  /** It was pressed or has got the focus. */
  onSelect?: () => void;
  /** It was clicked or tapped, or got Enter. */
  onActivate?: () => void;
  /** Shows its handles even without the focus. */
  selected?: boolean;
  keepsRatio?: boolean;
  /** Takes the focus when it appears. */
  takesFocus?: boolean;
  className?: string;
  /** What the box shows. A field in it takes its own clicks and keys. `cqw` and `cqh` measure the box. */
  children?: ReactNode;
}

const CORNERS: Corner[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STEP = 0.01;
/** With Alt. */
const FINE_STEP = 0.002;

/** A box on a page. A finger moves it only once it is selected, so that scrolling past it changes nothing. */
export function MovableBox(props: MovableBoxProps): ReactElement {
  const { box, label, onChange, onRemove, onSelect, selected, keepsRatio, takesFocus, className, children } = props;
  const t = useStrings(PDF_STRINGS);
  const { announce } = usePdfFrame();
  const id = useId();
  const grip = useRef<HTMLButtonElement>(null);
  const [draft, setDraft] = useState<Box>();

  useEffect(() => void (takesFocus && grip.current?.focus({ preventScroll: true })), [takesFocus]);

  function drag(press: PointerEvent, corner?: Corner): void {
    if (press.button || !press.isPrimary) return;
    const element = press.currentTarget;
    const from = pointOnPage(element, press);
    const dragged = (event: globalThis.PointerEvent): Box => {
      const { left, top } = pointOnPage(element, event);
      const [across, down] = [left - from.left, top - from.top];
      return corner ? resizeBox(box, corner, across, down, keepsRatio) : moveBox(box, across, down);
    };
    followPointer(press, {
      onMove: (event) => setDraft(dragged(event)),
      onEnd(event) {
        setDraft(undefined);
        if (event) onChange(dragged(event));
      },
    });
  }

  function remove(): void {
    // The focus would otherwise fall out of the editor, and undo's keys with it.
    grip.current?.closest<HTMLElement>(".fw-pages")?.focus({ preventScroll: true });
    onRemove?.();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (onRemove && (event.key === "Delete" || event.key === "Backspace")) remove();
    if (!arrow) return;
    event.preventDefault();
    const step = event.altKey ? FINE_STEP : STEP;
    const [across, down] = [arrow[0] * step, arrow[1] * step];
    const next = event.shiftKey ? resizeBox(box, [1, 1], across, down, keepsRatio) : moveBox(box, across, down);
    onChange(next, id);
    const percent = (side: number): string => side.toLocaleString(t.locale, { style: "percent" });
    announce(t("pdf.boxPlace", Object.fromEntries(Object.entries(next).map(([name, side]) => [name, percent(side)]))));
  }

  return (
    <div className={classes("fw-box", className)} style={boxStyle(draft ?? box)} data-selected={selected || undefined}>
      <button
        ref={grip}
        type="button"
        className="fw-box-grip"
        aria-label={label}
        aria-describedby={id}
        onFocus={onSelect}
        // Safari does not focus a button that is clicked.
        onClick={({ currentTarget }) => {
          currentTarget.focus({ preventScroll: true });
          props.onActivate?.();
        }}
        onPointerDown={(event) => drag(event)}
        onKeyDown={onKeyDown}
      />
      <div className="fw-box-content">{children}</div>
      <span id={id} hidden>
        {t("pdf.boxHelp")}
      </span>
      {CORNERS.map((corner) => (
        <span
          key={corner.join("")}
          className="fw-box-handle"
          data-corner={corner.join("")}
          onPointerDown={(event) => {
            // The box keeps the focus.
            event.preventDefault();
            drag(event, corner);
          }}
        />
      ))}
      {onRemove && (
        <button
          type="button"
          className="fw-box-remove"
          data-below={box.top < 0.1 || undefined}
          aria-label={t("pdf.boxRemove", { name: label })}
          onPointerDown={(event) => event.preventDefault()}
          onClick={remove}
        >
          <X className="fw-icon" />
        </button>
      )}
    </div>
  );
}
