import type { MediaPreview } from "@filewright/sdk";
import { createElement, type ReactElement, useMemo, useState } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PageViewer } from "../PageViewer/PageViewer.tsx";

/** A picture this many times as high as wide, such as a whole web page, is read by scrolling. */
const TALL = 3;
/** Both dark and light drawings show on it. */
const CHECKERBOARD = "repeating-conic-gradient(#ddd 0 25%, #bbb 0 50%) 0 0 / 16px 16px";

const asClock = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** A picture, or a player with the browser's own controls. */
export function Media({ preview, onError }: { preview: MediaPreview; onError(): void }): ReactElement {
  const { kind, name, url, size, excerpt } = preview;
  const t = useStrings(PREVIEW_STRINGS);
  const core = useStrings(CORE_STRINGS);
  const [hasFailed, setFailed] = useState(false);
  const asPage = useMemo(
    () => size && size.height > TALL * size.width && { name, pages: [size], pageUrl: async () => url },
    [name, url, size],
  );

  if (hasFailed) {
    const retry = (
      <Button size="small" onClick={() => setFailed(false)}>
        {core("retry")}
      </Button>
    );
    return (
      <Alert tone="warning" action={retry}>
        {t("preview.unplayable")}
      </Alert>
    );
  }

  const shared = {
    className: "fw-media",
    src: url,
    onError(): void {
      setFailed(true);
      onError();
    },
  };
  const aspectRatio = size && size.width / size.height;
  if (kind === "picture") {
    if (asPage) return <PageViewer preview={asPage} onPageError={onError} />;
    // A drawing arrives with more pixels than its size, for dense screens.
    const maxWidth = size && `min(${size.width}px, var(--fw-preview-height, 70vh) * ${aspectRatio})`;
    const style = { maxWidth, aspectRatio, margin: "auto", background: CHECKERBOARD };
    return <img {...shared} alt={name} style={style} draggable={false} />;
  }
  const style = { aspectRatio };
  return (
    <>
      {createElement(kind, { ...shared, style, controls: true, preload: "metadata", "aria-label": name })}
      {excerpt && <p className="fw-note">{t("preview.excerpt", { length: asClock(excerpt) })}</p>}
    </>
  );
}
