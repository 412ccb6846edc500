import type { ReactElement } from "react";
import { Root } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { ResetRequest, type ResetRequestProps } from "../form/ResetRequest.tsx";

export type ForgotPasswordFormProps = ResetRequestProps;

/** Asks for a reset link, on a page of its own. `SignInForm` has the same form inside. */
export function ForgotPasswordForm(props: ForgotPasswordFormProps): ReactElement {
  useFilewright("<ForgotPasswordForm>");
  return (
    <Root className="fw-card fw-panel">
      <ResetRequest {...props} />
    </Root>
  );
}
