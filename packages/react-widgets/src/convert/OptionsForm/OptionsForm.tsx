import type { OptionDescriptor, OptionValues, ToolName } from "@filewright/sdk";
import type { ReactElement } from "react";
import { OptionField } from "./OptionField.tsx";

export interface OptionsFormProps {
  tool: ToolName;
  /** From `useFormats().data.options.tools`. */
  descriptors: OptionDescriptor[];
  values: OptionValues;
  /** Gets the one option that changed. An emptied one is `undefined`. */
  onChange: (change: OptionValues) => void;
  disabled?: boolean;
}

/** The controls for a tool's options, built from the server's descriptors. */
export function OptionsForm({ tool, descriptors, values, onChange, disabled }: OptionsFormProps): ReactElement {
  const checksLast = [...descriptors].sort((a, b) => Number(a.type === "boolean") - Number(b.type === "boolean"));
  return (
    <fieldset className="fw-options" disabled={disabled}>
      {checksLast.map((option) => (
        <OptionField
          key={option.name}
          tool={tool}
          option={option}
          value={values[option.name]}
          onChange={(value) => onChange({ [option.name]: value })}
        />
      ))}
    </fieldset>
  );
}
