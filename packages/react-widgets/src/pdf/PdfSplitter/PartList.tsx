import { type ReactElement, useId } from "react";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { formatRange } from "../pageRanges.ts";
import type { Part } from "./splitPlan.ts";

/** The thumbnails show the others. */
const MAX_LISTED = 100;

/** The files that a split will give. Each leads to its first page. */
export function PartList({ parts, onGoTo }: { parts: Part[]; onGoTo(page: number): void }): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const rows = useStrings(ROW_STRINGS);
  const id = useId();
  const listed = parts.slice(0, MAX_LISTED).map((part, index) => ({ ...part, number: index + 1 }));
  return (
    <>
      <p id={id} className="fw-label">
        {t("splitter.parts")}
      </p>
      {listed.length > 0 && (
        <ol className="fw-parts" aria-labelledby={id}>
          {listed.map(({ number, title, from, to }) => (
            <li key={number}>
              <button type="button" className="fw-part" onClick={() => onGoTo(from)}>
                <bdi className="fw-grow fw-name">{title || t("splitter.part", { number })}</bdi>
                <bdi dir="ltr">{formatRange({ from, to })}</bdi>
                <span className="fw-note">{rows("pages", { count: Math.abs(to - from) + 1 })}</span>
              </button>
            </li>
          ))}
          {parts.length > MAX_LISTED && (
            <li className="fw-note">{t("splitter.more", { count: parts.length - MAX_LISTED })}</li>
          )}
        </ol>
      )}
    </>
  );
}
