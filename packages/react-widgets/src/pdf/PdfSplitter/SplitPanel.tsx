import type { ReactElement } from "react";
import { Field } from "../../primitives/Field/Field.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { formatRange } from "../pageRanges.ts";
import type { History } from "../useUndo.ts";
import { MODES, type Part, type SplitSettings } from "./splitPlan.ts";

interface SplitPanelProps {
  history: History<SplitSettings>;
  parts: Part[];
  /** What is wrong with the typed value. */
  error?: string;
  onGoTo(page: number): void;
}

/** The thumbnails show the others. */
const MAX_LISTED = 100;

const INPUTS = {
  ranges: { placeholder: "1-3, 4-" },
  every: { inputMode: "numeric" },
  size: { inputMode: "decimal" },
} as const;

/** How to split, and the files that this gives. */
export function SplitPanel({ history: { value: settings, set }, parts, error, onGoTo }: SplitPanelProps): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const rows = useStrings(ROW_STRINGS);
  const { mode } = settings;
  const listed = parts.slice(0, MAX_LISTED).map((part, index) => ({ ...part, number: index + 1 }));
  return (
    <>
      <Field label={t("splitter.mode")} help={mode === "bookmarks" && t("splitter.byBookmark")}>
        {(control) => (
          <Select
            {...control}
            form=""
            value={mode}
            onChange={({ currentTarget }) => set({ ...settings, mode: currentTarget.value as typeof mode })}
          >
            {MODES.map((name) => (
              <option key={name} value={name}>
                {t(`splitter.${name}`)}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {mode !== "cuts" && mode !== "bookmarks" && (
        <Field
          {...INPUTS[mode]}
          label={t(`splitter.${mode}Label`)}
          form=""
          dir="ltr"
          autoComplete="off"
          error={settings[mode] ? error : undefined}
          value={settings[mode]}
          onChange={({ currentTarget }) => set({ ...settings, [mode]: currentTarget.value }, mode)}
        />
      )}
      {listed.length > 0 && (
        <ol className="fw-parts" aria-label={t("splitter.parts")}>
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
