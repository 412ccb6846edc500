import type { PageSize } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";

interface BeforeAfterProps {
  /** The URLs of the pictures. One that is still loading is left out. */
  before?: string;
  after?: string;
  /** For a page, which gets a frame of its own shape. */
  page?: PageSize;
}

/** Two pictures on top of each other, separated by a slider. */
export function BeforeAfter({ before, after, page }: BeforeAfterProps): ReactElement {
  const t = useStrings(TOOL_STRINGS);
  const [percent, setPercent] = useState(50);
  const shape = page && { "--fw-page-ratio": page.width / page.height };
  return (
    <div className="fw-compare" dir="ltr" data-page={page && ""} style={shape as object}>
      {before && (
        <img
          className="fw-compare-picture"
          src={before}
          alt={t("compress.before")}
          style={{ clipPath: `inset(0 ${100 - percent}% 0 0)` }}
        />
      )}
      {after && (
        <img
          className="fw-compare-picture"
          src={after}
          alt={t("compress.after")}
          style={{ clipPath: `inset(0 0 0 ${percent}%)` }}
        />
      )}
      <span className="fw-compare-label">{t("compress.before")}</span>
      <span className="fw-compare-label">{t("compress.after")}</span>
      <input
        className="fw-compare-slider"
        type="range"
        form=""
        aria-label={t("compress.divider")}
        value={percent}
        onChange={(event) => setPercent(event.currentTarget.valueAsNumber)}
      />
      <span className="fw-compare-divider" style={{ left: `${percent}%` }} />
    </div>
  );
}
