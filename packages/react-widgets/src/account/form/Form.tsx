import type { ReactElement, ReactNode } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import type { FormState } from "./useForm.ts";

interface FormProps {
  state: FormState;
  /** The text of the submit button. */
  action: string;
  /** Whether the button fills the row. */
  wide?: boolean;
  children: ReactNode;
}

export function Form({ state, action, wide, children }: FormProps): ReactElement {
  const general = state.faults.find(({ field }) => !field);
  return (
    // `post` keeps a password out of the address, should the form be sent before its script has loaded.
    <form className="fw-form" method="post" noValidate onSubmit={state.onSubmit} onInput={state.onInput}>
      {children}
      {general && <Alert tone="error">{general.message}</Alert>}
      <Button type="submit" variant="primary" className={wide ? undefined : "fw-form-action"} busy={state.busy}>
        {action}
      </Button>
    </form>
  );
}
