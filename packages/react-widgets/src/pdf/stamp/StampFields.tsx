import { type ReactElement, type ReactNode, useId } from "react";
import { OptionField } from "../../convert/OptionsForm/OptionField.tsx";
import { useFormats } from "../../hooks/useFormats.ts";
import { Field } from "../../primitives/Field/Field.tsx";
import { STAMP_STRINGS } from "../../strings/stamp.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { StampOptions, StampState } from "./useStamp.ts";

interface FieldProps {
  stamp: StampState;
}

interface StampOptionProps {
  name: keyof StampOptions;
  stamp: Pick<StampState, "options" | "change">;
}

const POSITIONS = [
  ...(["top-left", "top-center", "top-right"] as const),
  ...(["center-left", "center", "center-right"] as const),
  ...(["bottom-left", "bottom-center", "bottom-right"] as const),
];

/** The control that the server describes for one of the tool's options. */
export function StampOption({ stamp, name }: StampOptionProps): ReactNode {
  const option = useFormats().data?.options.tools.stamp?.find((each) => each.name === name);
  const onChange = (value: unknown): void => stamp.change({ [name]: value });
  return option && <OptionField tool="stamp" option={option} value={stamp.options[name]} onChange={onChange} />;
}

export function PositionField({ stamp: { options, change } }: FieldProps): ReactElement {
  const t = useStrings(STAMP_STRINGS);
  const name = useId();
  return (
    <fieldset className="fw-position-field">
      <legend className="fw-label">{t("stamper.position")}</legend>
      {/* A page is never mirrored. */}
      <div className="fw-positions" dir="ltr">
        {POSITIONS.map((position) => (
          <input
            key={position}
            className="fw-position"
            type="radio"
            form=""
            name={name}
            aria-label={t(`stamper.${position}`)}
            title={t(`stamper.${position}`)}
            checked={!options.tile && !options.box && options.position === position}
            onChange={() => change({ position, tile: false, box: undefined })}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function PagesField({ stamp: { options, pages, change } }: FieldProps): ReactElement {
  const t = useStrings(STAMP_STRINGS);
  return (
    <Field
      label={t.or("option.pages", "Pages")}
      form=""
      autoComplete="off"
      placeholder={t("stamper.allPages")}
      aria-invalid={!pages || undefined}
      value={options.pages ?? ""}
      onChange={({ currentTarget }) => change({ pages: currentTarget.value })}
    />
  );
}

interface SliderProps {
  label: string;
  value: number;
  range: [min: number, max: number, step: number];
  format: Intl.NumberFormatOptions;
  onChange(value: number): void;
}

export function Slider({ label, value, range: [min, max, step], format, onChange }: SliderProps): ReactElement {
  const shown = value.toLocaleString(useStrings(STAMP_STRINGS).locale, format);
  const id = useId();
  return (
    <div className="fw-field">
      <div className="fw-slider-label">
        <label className="fw-label" htmlFor={id}>
          {label}
        </label>
        <span className="fw-note" aria-hidden="true">
          {shown}
        </span>
      </div>
      <input
        {...{ id, min, max, step, value }}
        className="fw-slider"
        type="range"
        form=""
        aria-valuetext={shown}
        onChange={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** The settings that few users change. */
export function MoreSettings({ children }: { children: ReactNode }): ReactElement {
  return (
    <details className="fw-disclosure">
      <summary className="fw-disclosure-title">{useStrings(STAMP_STRINGS)("stamper.more")}</summary>
      <div className="fw-side-by-side">{children}</div>
    </details>
  );
}
