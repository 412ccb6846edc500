import { ResetPasswordForm } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function ResetPasswordPage(): ReactElement {
  return (
    <Page shape="form" title="Reset your password" lead="Choose a new password for your account.">
      <ResetPasswordForm />
    </Page>
  );
}
