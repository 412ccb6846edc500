import type { FilewrightError } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { canRetry } from "../../convert/TaskRow/canRetry.ts";
import { PasswordInput } from "../../convert/TaskRow/PasswordInput.tsx";
import { NeverUpload } from "../../convert/Workbench/NeverUpload.tsx";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { useFieldStrings } from "../../strings/field.ts";
import type { FileFieldState } from "../useFileField.ts";
import { focusField } from "./focusField.ts";

interface FieldProblemProps {
  field: FileFieldState;
  error: FilewrightError;
  /** The file that has the error, unless the field has it as a whole. */
  itemId?: string;
  disabled?: boolean;
}

/** An error with its way on: a password to enter, or another try where that can help. */
export function FieldProblem({ field, error, itemId, disabled }: FieldProblemProps): ReactElement {
  const t = useFieldStrings();
  const [password, setPassword] = useState("");
  const isLocked = itemId && error.code.includes("password");

  function retry(control: Element): void {
    focusField(control);
    if (isLocked) field.setPassword(itemId, password);
    field.retry();
  }

  // The storage may have refused a URL that had expired, and another try asks the host for a new one.
  const mayPass = error.code === "fetch_failed" || canRetry({ error, optionsChanged: false });
  const action = !isLocked && mayPass && (
    <Button size="small" disabled={disabled} onClick={({ currentTarget }) => retry(currentTarget)}>
      {t("retry")}
    </Button>
  );
  return (
    <>
      <Alert tone="error" action={action}>
        {field.describe(error)}
      </Alert>
      {error.code === "upload_declined" && <NeverUpload />}
      {isLocked && !disabled && <PasswordInput value={password} onChange={setPassword} onUnlock={retry} />}
    </>
  );
}
