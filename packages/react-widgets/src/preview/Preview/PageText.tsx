import type { PageSize, PagesPreview, TextLine } from "@filewright/sdk";
import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import { fontOf, widthOf } from "../../pdf/stamp/lettering.ts";
import { Sheet } from "../../primitives/Sheet.tsx";
import css from "./PageText.css?inline";

/** The page's picture is requested first, and a page that is scrolled past is never read. */
const WAIT_MS = 300;
/** Browsers enlarge small fonts, so each line is set in this size and then scaled. */
const FONT_SIZE = 32;

interface PageTextProps {
  preview: PagesPreview;
  page: number;
  /** The CSS pixels in one point of the page. */
  scale: number;
}

/** The length of a line in points, from the upright box around it. */
function lengthOf({ box, size, angle }: TextLine, page: PageSize): number {
  const radians = (angle * Math.PI) / 180;
  const [cos, sin] = [Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians))];
  return cos > sin ? (box.width * page.width - size * sin) / cos : (box.height * page.height - size * cos) / sin;
}

/** Stretches a line to cover its letters in the picture. */
function styleOf(line: TextLine, page: PageSize, scale: number): CSSProperties {
  const { text, box, size, angle } = line;
  const stretch = [lengthOf(line, page) / (widthOf(text) || 1), size].map((points) => (points * scale) / FONT_SIZE);
  return {
    ...fontOf({}, FONT_SIZE),
    left: `${(box.left + box.width / 2) * 100}%`,
    top: `${(box.top + box.height / 2) * 100}%`,
    transform: `translate(-50%, -50%) rotate(${-angle}deg) scale(${stretch})`,
  };
}

/** A page's text, invisible over its picture. */
export function PageText({ preview, page, scale }: PageTextProps): ReactNode {
  const [lines, setLines] = useState<TextLine[]>();
  const size = preview.pages[page - 1];

  useEffect(() => {
    const control = new AbortController();
    // The picture is still of use without its text, and it reports a file that is gone.
    const load = (): unknown => preview.pageText?.(page, { signal: control.signal }).then(setLines, () => {});
    const timer = setTimeout(load, WAIT_MS);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [preview, page]);

  if (!lines || !size) return null;
  return (
    <div className="fw-page-text">
      <Sheet css={css} />
      {lines.map((line) => (
        <span key={JSON.stringify(line)}>
          <span className="fw-page-line" dir="auto" style={styleOf(line, size, scale)}>
            {line.text}
          </span>
          <br />
        </span>
      ))}
    </div>
  );
}
