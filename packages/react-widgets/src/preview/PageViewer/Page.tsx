import type { PagesPreview } from "@filewright/sdk";
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { useLatest } from "../../hooks/useLatest.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { PageBox } from "./layout.ts";

/** A page that is scrolled past within this time is never requested. */
const VISIBLE_WAIT_MS = 60;
/** Longer, so that the pages in view go first, and a resize draws each page only once. */
const OTHER_WAIT_MS = 200;
const MAX_PICTURE_WIDTH = 4096;

interface PageProps extends Pick<PagesPreview, "pages" | "pageUrl"> {
  number: number;
  box: PageBox;
  isVisible: boolean;
  onError?: () => void;
  children?: ReactNode;
}

/** One sheet of paper, with its number until its picture has arrived. */
export function Page(props: PageProps): ReactElement {
  const { number, box, children } = props;
  const t = useStrings(PREVIEW_STRINGS);
  const core = useStrings(CORE_STRINGS);
  const picture = useRef<HTMLImageElement>(null);
  const [status, setStatus] = useState<"loading" | "loaded" | "failed">("loading");
  const width = Math.min(Math.round(box.width * devicePixelRatio), MAX_PICTURE_WIDTH);
  const isFailed = status === "failed";
  const latest = useLatest({ ...props, fail });

  function fail(): void {
    setStatus("failed");
    props.onError?.();
  }

  // A file that had expired has been opened again.
  const [pages, setPages] = useState(props.pages);
  if (pages !== props.pages) {
    setPages(props.pages);
    if (isFailed) setStatus("loading");
  }

  useEffect(() => {
    const image = picture.current;
    if (!image || isFailed) return;
    const control = new AbortController();
    const { signal } = control;
    const load = (): unknown =>
      latest.current.pageUrl(number, { width, signal }).then(
        (url) => signal.aborted || image.setAttribute("src", url),
        () => signal.aborted || latest.current.fail(),
      );
    const timer = setTimeout(load, latest.current.isVisible && !image.src ? VISIBLE_WAIT_MS : OTHER_WAIT_MS);
    return () => {
      clearTimeout(timer);
      control.abort();
      // This cancels the request, and with it the server's work.
      if (!image.complete) image.removeAttribute("src");
    };
  }, [number, width, isFailed, latest]);

  return (
    <div className="fw-page" style={box} data-page={number}>
      <img
        ref={picture}
        className="fw-page-picture"
        style={{ position: "absolute", width: box.width, height: box.height }}
        alt={t("preview.pageNumber", { page: number })}
        hidden={status !== "loaded"}
        draggable={false}
        onLoad={() => setStatus("loaded")}
        onError={fail}
      />
      {status === "loading" && number.toLocaleString(t.locale)}
      {isFailed && <Button onClick={() => setStatus("loading")}>{core("retry")}</Button>}
      {children}
    </div>
  );
}
