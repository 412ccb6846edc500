import type { OptionDescriptor, ToolName } from "@filewright/sdk";
import type { ReactNode } from "react";
import { Field } from "../../primitives/Field/Field.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { languageName } from "./languageName.ts";

interface OptionFieldProps {
  tool: ToolName;
  option: OptionDescriptor;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** The control for one option. Each has `form=""`, so that it never joins a form of the host's. */
export function OptionField({ tool, option, value, onChange }: OptionFieldProps): ReactNode {
  const t = useStrings(ROW_STRINGS);
  const { name } = option;
  const translate = (kind: string, english: string): string =>
    t.or(`${kind}.${tool}.${name}`, t.or(`${kind}.${name}`, english));
  const label = translate("option", option.label);
  const help = option.help && translate("help", option.help);
  const choiceLabel = (choice: { value: string; label: string }): string =>
    t.or(`choice.${tool}.${choice.value}`, t.or(`choice.${choice.value}`, choice.label));
  const shared = { label, help, form: "" };

  switch (option.type) {
    case "boolean":
      return (
        <Field
          {...shared}
          type="checkbox"
          checked={Boolean(value ?? option.default)}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      );
    case "choice":
      return (
        <Field label={label} help={help}>
          {(control) => (
            <Select
              {...control}
              form=""
              value={String(value ?? option.default ?? "")}
              onChange={(event) => onChange(event.currentTarget.value || undefined)}
            >
              {!option.default && <option value="">{t("options.automatic")}</option>}
              {option.choices.map((choice) => (
                <option key={choice.value} value={choice.value}>
                  {choiceLabel(choice)}
                </option>
              ))}
            </Select>
          )}
        </Field>
      );
    case "choices": {
      const chosen = (value ?? option.default ?? []) as string[];
      const toggle = (one: string): string[] | undefined => {
        const next = chosen.includes(one) ? chosen.filter((other) => other !== one) : [...chosen, one];
        return next.length > 0 || option.default ? next : undefined;
      };
      return (
        <fieldset className="fw-choices">
          <legend className="fw-label">{label}</legend>
          {option.choices.map((choice) => (
            <Field
              key={choice.value}
              type="checkbox"
              form=""
              label={(name === "languages" && languageName(choice.value, t.locale)) || choiceLabel(choice)}
              checked={chosen.includes(choice.value)}
              onChange={() => onChange(toggle(choice.value))}
            />
          ))}
          {help && <p className="fw-note">{help}</p>}
        </fieldset>
      );
    }
    case "integer":
    case "number": {
      const [scale, unit] = option.unit === "bytes" ? [1000, "kB"] : [1, option.unit];
      const [min, max] = [Math.ceil(option.min / scale), Math.floor(option.max / scale)];
      return (
        <Field
          {...shared}
          label={unit ? `${label} (${unit})` : label}
          type="number"
          min={min}
          max={max}
          step={option.step ?? (option.type === "integer" ? 1 : "any")}
          placeholder={String(option.default ?? (unit ? t("options.automatic") : `${min}–${max}`))}
          value={typeof value === "number" ? value / scale : ""}
          onChange={({ currentTarget }) =>
            onChange(currentTarget.value ? currentTarget.valueAsNumber * scale : undefined)
          }
        />
      );
    }
    case "texts":
    case "box":
    case "list":
    case "map":
      return null;
    default:
      return (
        <Field
          {...shared}
          type={option.secret ? "password" : option.type === "color" ? "color" : "text"}
          autoComplete={option.secret ? "new-password" : "off"}
          spellCheck={false}
          pattern={option.pattern}
          placeholder={option.example}
          // `true` is the placeholder for a password that was not kept across a reload.
          required={value === true}
          value={value === true ? "" : String(value ?? (option.type === "color" ? option.example : ""))}
          onChange={(event) => onChange(event.currentTarget.value || undefined)}
        />
      );
  }
}
