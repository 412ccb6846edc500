import { type ReactElement, useState } from "react";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { FILL_STRINGS } from "../../strings/fill.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { FieldControl } from "./FieldControl.tsx";
import { type TextItem, withFittingBox } from "./items.ts";
import type { Filling } from "./useFilling.ts";

const SIZES = [6, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48];

function TextLook({ filling, item }: { filling: Filling; item: TextItem }): ReactElement {
  const t = useStrings(FILL_STRINGS);
  return (
    <div className="fw-side-by-side">
      <Field label={t.or("option.stamp.size", "Text size")}>
        {(control) => (
          <Select
            {...control}
            form=""
            value={item.size}
            onChange={({ currentTarget }) =>
              filling.put(withFittingBox({ ...item, size: Number(currentTarget.value) }, filling.sizeOf(item.page)))
            }
          >
            {[...new Set([...SIZES, item.size])]
              .sort((one, other) => one - other)
              .map((size) => (
                <option key={size} value={size}>
                  {size.toLocaleString(t.locale)}
                </option>
              ))}
          </Select>
        )}
      </Field>
      <Field
        label={t.or("option.stamp.color", "Colour")}
        type="color"
        form=""
        value={item.color}
        onChange={({ currentTarget }) => filling.put({ ...item, color: currentTarget.value }, `colour ${item.id}`)}
      />
    </div>
  );
}

/** The look of the selected text, and the form's fields as a list, which is easier on a phone and for a screen reader. */
export function FillPanel({ filling }: { filling: Filling }): ReactElement {
  const t = useStrings(FILL_STRINGS);
  const [isListed, setListed] = useState(false);
  const { form, selected } = filling;
  const fields = filling.fields.filter(({ type, boxes, readOnly }) => type !== "signature" && boxes[0] && !readOnly);
  return (
    <>
      {selected && "text" in selected ? (
        <TextLook filling={filling} item={selected} />
      ) : (
        <p className="fw-note">{t("filler.hint")}</p>
      )}
      {form.loading && <Spinner size="small" />}
      <ServerProblem of={form} />
      {fields.length > 0 && (
        <details className="fw-disclosure" onToggle={({ currentTarget }) => setListed(currentTarget.open)}>
          <summary className="fw-disclosure-title">{t("filler.allFields", { count: fields.length })}</summary>
          <div className="fw-stack fw-field-list">
            {isListed &&
              fields.map((field) => (
                <Field key={field.name} label={field.label ?? field.name} type={field.type}>
                  {(control) => (
                    <FieldControl
                      {...control}
                      field={field}
                      className={field.type === "checkbox" ? "fw-check" : "fw-input"}
                      onChange={(value) => filling.setValue(field.name, value)}
                    />
                  )}
                </Field>
              ))}
          </div>
        </details>
      )}
      {filling.fields.length > 0 && (
        <Field
          type="checkbox"
          form=""
          label={t("filler.flatten")}
          help={t("filler.flattenHelp")}
          checked={filling.flatten}
          onChange={({ currentTarget }) => filling.setFlatten(currentTarget.checked)}
        />
      )}
      <p className="fw-note">{t("signature.notice")}</p>
    </>
  );
}
