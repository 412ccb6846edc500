import type { ReactElement } from "react";
import { Field } from "../../primitives/Field/Field.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { History } from "../useUndo.ts";
import { MODES, type SplitSettings } from "./splitPlan.ts";

interface SplitControlsProps {
  history: History<SplitSettings>;
  /** What is wrong with the typed value. */
  error?: string;
}

const INPUTS = {
  ranges: { placeholder: "1-3, 4-" },
  every: { inputMode: "numeric" },
  size: { inputMode: "decimal" },
} as const;

/** The way to split, and its value. */
export function SplitControls({ history: { value: settings, set }, error }: SplitControlsProps): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const { mode } = settings;
  return (
    <div className="fw-split-controls">
      <Field label={t("splitter.mode")}>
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
    </div>
  );
}
