import type { ReactNode } from "react";
import { useFormats } from "../../hooks/useFormats.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { InputProps } from "./InputLine.tsx";

/** A field for each option that has one value for each file. Only a locked file gets a password field. */
export function InputFields({ task, input, busy }: InputProps): ReactNode {
  const t = useStrings(TOOL_STRINGS);
  const core = useStrings(ROW_STRINGS);
  const { name } = input;
  const options = (useFormats().data?.options.tools[task.tool] ?? [])
    .flatMap((option) => (option.type === "texts" && (!option.secret || input.upload?.details.locked) ? option : []))
    .sort((a, b) => Number(!a.secret) - Number(!b.secret));

  function labelAndPlaceholder(option: (typeof options)[number]): [string, string] {
    if (option.secret) return [t("merge.password", { name }), core("row.password")];
    if (option.name === "pages") return [t("merge.pages", { name }), t("merge.allPages")];
    const label = t.or(`option.${task.tool}.${option.name}`, t.or(`option.${option.name}`, option.label));
    return [`${label}: ${name}`, label];
  }

  return options.map((option) => {
    const [label, placeholder] = labelAndPlaceholder(option);
    return (
      <input
        key={option.name}
        className="fw-input fw-input-option"
        form=""
        autoComplete="off"
        type={option.secret ? "password" : undefined}
        aria-label={label}
        placeholder={placeholder}
        pattern={option.pattern}
        title={option.example}
        disabled={busy}
        value={input.options[option.name] ?? ""}
        onChange={(event) => task.setInputOptions(input.id, { [option.name]: event.currentTarget.value })}
      />
    );
  });
}
