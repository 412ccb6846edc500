import { type ReactElement, useState } from "react";

export interface ThumbnailProps {
  /** A few letters, shown where there is no picture. */
  text: string;
  url?: string | null;
}

export function Thumbnail({ text, url }: ThumbnailProps): ReactElement {
  const [broken, setBroken] = useState<string>();
  return (
    <span className="fw-thumbnail" aria-hidden>
      {url && url !== broken ? (
        <img className="fw-thumbnail-picture" src={url} alt="" onError={() => setBroken(url)} />
      ) : (
        text.slice(0, 5)
      )}
    </span>
  );
}
