import type { FormField } from "@filewright/sdk";
import { type HTMLAttributes, type ReactElement, useId } from "react";
import type { FieldValue } from "./useFilling.ts";

interface FieldControlProps extends Omit<HTMLAttributes<HTMLElement>, "onChange"> {
  field: FormField;
  /** For a radio group: the choice that this button stands for. */
  choice?: string;
  /** For a radio group: what its buttons share. */
  group?: string;
  onChange(value: FieldValue): void;
}

/** The browser's control for a form's field. A radio group without `choice` becomes a dropdown. */
export function FieldControl({ field, choice, group, onChange, ...rest }: FieldControlProps): ReactElement {
  const { type, value, choices = [], multiple, maxLength } = field;
  const listId = useId();
  const shared = { ...rest, form: "", disabled: field.readOnly, "aria-required": field.required };
  if (type === "checkbox") {
    return <input {...shared} type="checkbox" checked={value === true} onChange={() => onChange(value !== true)} />;
  }
  if (choice !== undefined) {
    return (
      <input
        {...rest}
        type="radio"
        form=""
        name={group}
        disabled={field.readOnly}
        checked={value === choice}
        onChange={() => onChange(choice)}
      />
    );
  }
  const options = [...new Map(choices.map((each) => [each.value, each.label]))].map(([key, label]) => (
    <option key={key} value={key}>
      {label}
    </option>
  ));
  if (type !== "text" && !field.editable) {
    return (
      <select
        {...shared}
        multiple={multiple}
        value={multiple ? [value].flat().map(String) : String(value)}
        onChange={({ currentTarget }) =>
          onChange(multiple ? [...currentTarget.selectedOptions].map((each) => each.value) : currentTarget.value)
        }
      >
        {!multiple && <option value="" />}
        {options}
      </select>
    );
  }
  const Text = field.multiline ? "textarea" : "input";
  return (
    <>
      <Text
        {...shared}
        dir="auto"
        maxLength={maxLength}
        list={field.editable ? listId : undefined}
        value={String(value)}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      />
      {field.editable && <datalist id={listId}>{options}</datalist>}
    </>
  );
}
