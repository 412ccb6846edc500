import { useEffect, useState } from "react";

/** The formats that every browser can show. A phone turns its own photos into one of them. */
export const PICTURE_TYPES = "image/png,image/jpeg,image/webp,image/gif,image/avif,image/svg+xml";

/** Opens a picture in the browser. */
export function usePicture(file: Blob | undefined): { image?: HTMLImageElement; isBroken?: boolean } {
  const [outcome, setOutcome] = useState<{ file: Blob; image?: HTMLImageElement; isBroken?: boolean }>();
  useEffect(() => {
    if (!file) return;
    const image = new Image();
    const listening = new AbortController();
    image.addEventListener("load", () => setOutcome({ file, image }), listening);
    image.addEventListener("error", () => setOutcome({ file, isBroken: true }), listening);
    image.src = URL.createObjectURL(file);
    return () => {
      listening.abort();
      URL.revokeObjectURL(image.src);
    };
  }, [file]);
  return outcome && outcome.file === file ? outcome : {};
}
