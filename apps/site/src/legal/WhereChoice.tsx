import { Field, Root, Select, useChosenWhere } from "@filewright/react-widgets";
import { chooseWhere, type Where } from "@filewright/sdk";
import type { ReactElement } from "react";

const CHOICES: Record<Where, string> = {
  auto: "On this device where that works best",
  device: "Never upload my files",
  server: "Always use the server",
};

/** Lets the visitor choose where this site converts. */
export function WhereChoice(): ReactElement {
  const chosen = useChosenWhere();
  return (
    <Root>
      <Field label="Where to convert" help="This browser remembers your choice.">
        {(control) => (
          <Select {...control} value={chosen} onChange={({ target }) => chooseWhere(target.value as Where)}>
            {Object.entries(CHOICES).map(([where, label]) => (
              <option key={where} value={where}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </Field>
    </Root>
  );
}
