import { type ReactElement, useEffect, useRef } from "react";

export interface ThumbnailProps {
  /** A few letters, shown until there is a picture. */
  text: string;
  url?: string | null;
  /** A picture that is already there stays, which saves the server a second one for each row. */
  isFallback?: boolean;
}

/** Previews load one at a time: slow ones would take the connections that uploads and cancels need. */
let queue: Promise<unknown> = Promise.resolve();

export function Thumbnail({ text, url, isFallback }: ThumbnailProps): ReactElement {
  const frame = useRef<HTMLSpanElement>(null);

  useEffect(() => {
    let wanted = true;
    async function show(src: string): Promise<void> {
      if (!wanted || (isFallback && frame.current?.firstChild)) return;
      const picture = Object.assign(new Image(), { src, alt: "", className: "fw-thumbnail-picture" });
      await picture.decode();
      frame.current?.replaceChildren(picture);
    }
    // Without a picture, the letters stay.
    if (url) queue = queue.then(() => show(url)).catch(() => {});
    return () => {
      wanted = false;
    };
  }, [url, isFallback]);

  return <span ref={frame} className="fw-thumbnail" data-text={text.slice(0, 5)} aria-hidden />;
}
