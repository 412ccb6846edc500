import type { ReactElement } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";

interface PasswordInputProps {
  value: string;
  onChange(value: string): void;
  /** Gets the input or the button, whichever the user used. */
  onUnlock(control: Element): void;
}

/** Asks for a file's password. The field is not part of a host's form. */
export function PasswordInput({ value, onChange, onUnlock }: PasswordInputProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  return (
    <div className="fw-cluster fw-password">
      <input
        className="fw-input fw-grow"
        type="password"
        form=""
        autoComplete="off"
        aria-label={t("row.password")}
        placeholder={t("row.password")}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && value && onUnlock(currentTarget)}
      />
      <Button disabled={!value} onClick={({ currentTarget }) => onUnlock(currentTarget)}>
        {t("row.unlock")}
      </Button>
    </div>
  );
}
