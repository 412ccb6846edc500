import { type ReactElement, useEffect, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { icon, Plus } from "../../primitives/icons.tsx";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";

interface ViewerBarProps {
  page: number;
  count: number;
  onGoTo(page: number): void;
  /** Enter was pressed in the page's field. */
  onEnter(): void;
  /** Absent where the zoom is at its limit. */
  onZoomOut?: () => void;
  onZoomIn?: () => void;
}

const Minus = icon("M5 12h14");

/** The current page, which can be typed over, and the zoom. */
export function ViewerBar({ page, count, onGoTo, onEnter, onZoomOut, onZoomIn }: ViewerBarProps): ReactElement {
  const t = useStrings(PREVIEW_STRINGS);
  const [typed, setTyped] = useState<string>();

  // The wheel scrolls the pages while the focus stays in the field.
  useEffect(() => {
    if (typed === undefined) return;
    const forget = (): void => setTyped(undefined);
    addEventListener("wheel", forget, { passive: true });
    return () => removeEventListener("wheel", forget);
  }, [typed]);

  function type(text: string): void {
    setTyped(text);
    onGoTo(Math.min(Number(text), count));
  }

  return (
    <div className="fw-cluster fw-viewer-bar">
      <input
        className="fw-input fw-page-number"
        form=""
        inputMode="numeric"
        aria-label={t("preview.page")}
        value={typed ?? page}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && onEnter()}
        onBlur={() => setTyped(undefined)}
      />
      <span className="fw-note fw-grow">{t("preview.ofPages", { count })}</span>
      <Button
        variant="ghost"
        icon={Minus}
        label={t("preview.zoomOut")}
        aria-disabled={!onZoomOut}
        onClick={onZoomOut}
      />
      <Button variant="ghost" icon={Plus} label={t("preview.zoomIn")} aria-disabled={!onZoomIn} onClick={onZoomIn} />
    </div>
  );
}
