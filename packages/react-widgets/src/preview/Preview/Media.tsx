import type { MediaPreview } from "@filewright/sdk";
import { createElement, type ReactElement, useState } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";

const asClock = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** A picture, or a player with the browser's own controls. */
export function Media({ preview, onError }: { preview: MediaPreview; onError(): void }): ReactElement {
  const { kind, name, url, size, excerpt } = preview;
  const t = useStrings(PREVIEW_STRINGS);
  const core = useStrings(CORE_STRINGS);
  const [hasFailed, setFailed] = useState(false);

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
  if (kind === "picture") {
    // A drawing arrives with more pixels than its size, for dense screens.
    const style = size && { maxWidth: size.width, aspectRatio: size.width / size.height, margin: "auto" };
    return <img {...shared} alt={name} style={style} draggable={false} />;
  }
  const style = size && { aspectRatio: size.width / size.height, objectFit: "contain" };
  return (
    <>
      {createElement(kind, { ...shared, style, controls: true, preload: "metadata", "aria-label": name })}
      {excerpt && <p className="fw-note">{t("preview.excerpt", { length: asClock(excerpt) })}</p>}
    </>
  );
}
