import { type PageSize, placeStamp } from "@filewright/sdk";
import type { ReactNode } from "react";
import { BASELINE, fontOf, LINE_HEIGHT, widthOf } from "./lettering.ts";
import type { StampOptions } from "./useStamp.ts";

interface StampOverlayProps {
  options: StampOptions;
  page: number;
  size: PageSize;
  text: string;
  image?: HTMLImageElement;
}

/** Shows a stamp on a page, by the rule that places it in the PDF. */
export function StampOverlay({ options, page, size, text, image }: StampOverlayProps): ReactNode {
  const lines = text.split("\n").map((line, index) => ({ line, index, width: widthOf(line, options) }));
  const content = image ?? { width: Math.max(...lines.map(({ width }) => width)), height: lines.length * LINE_HEIGHT };
  if (!content.width) return null;
  const { width, height, angle, centres, align, opacity } = placeStamp(options, content, size, page);
  const fontSize = width / content.width;
  const stamp = image ? (
    <image href={image.src} width={width} height={height} preserveAspectRatio="none" />
  ) : (
    lines.map((row) => (
      <text
        key={row.index}
        x={(width - row.width * fontSize) * align}
        y={(BASELINE + row.index * LINE_HEIGHT) * fontSize}
        fill={options.color ?? "#000"}
        style={{ ...fontOf(options, fontSize), unicodeBidi: "plaintext", whiteSpace: "pre" }}
      >
        {row.line}
      </text>
    ))
  );
  return (
    <svg className="fw-stamp" viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
      {centres.map(([x, y]) => (
        <g
          key={`${x} ${y}`}
          opacity={opacity}
          transform={`translate(${x} ${y}) rotate(${-angle}) translate(${-width / 2} ${-height / 2})`}
        >
          {stamp}
        </g>
      ))}
    </svg>
  );
}
