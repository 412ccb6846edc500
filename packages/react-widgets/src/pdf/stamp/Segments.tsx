import { type ReactElement, useId } from "react";

interface SegmentsProps<Value extends string> {
  label: string;
  choices: Record<Value, string>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A row of radio buttons that look like tabs. */
export function Segments<Value extends string>(props: SegmentsProps<Value>): ReactElement {
  const name = useId();
  return (
    <div className="fw-segments" role="radiogroup" aria-label={props.label}>
      {(Object.keys(props.choices) as Value[]).map((value) => (
        <label key={value} className="fw-segment">
          <input
            className="fw-segment-input"
            type="radio"
            form=""
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {props.choices[value]}
        </label>
      ))}
    </div>
  );
}
