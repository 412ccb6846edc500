import type { ResultFile } from "@filewright/sdk";
import { type ReactElement, useEffect, useRef } from "react";

/** An upload or a result. */
export interface Pictured extends Pick<ResultFile, "loadThumbnail"> {
  previewUrl?: string | null;
}

export interface ThumbnailProps {
  /** A few letters, shown until there is a picture. */
  text: string;
  file?: Pictured | null;
  /** A picture that is already there stays, which saves the server a second one for each row. */
  isFallback?: boolean;
}

/** A server's previews load one at a time: slow ones would take the connections that uploads and cancels need. */
let queue: Promise<unknown> = Promise.resolve();

export function Thumbnail({ text, file, isFallback }: ThumbnailProps): ReactElement {
  const frame = useRef<HTMLSpanElement>(null);
  const { previewUrl, loadThumbnail } = file ?? {};

  useEffect(() => {
    const wanted = new AbortController();
    async function show(): Promise<void> {
      if (wanted.signal.aborted || (isFallback && frame.current?.firstChild)) return;
      const src = previewUrl || (await loadThumbnail?.(wanted.signal));
      if (!src) return;
      const picture = Object.assign(new Image(), { src, alt: "", className: "fw-thumbnail-picture" });
      await picture.decode();
      frame.current?.replaceChildren(picture);
    }
    // Without a picture, the letters stay.
    if (previewUrl) queue = queue.then(show).catch(() => {});
    else show().catch(() => {});
    return () => wanted.abort();
  }, [previewUrl, loadThumbnail, isFallback]);

  return <span ref={frame} className="fw-thumbnail" data-text={text.slice(0, 5)} aria-hidden />;
}
