import { ResetPasswordForm } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function ResetPasswordPage(): ReactElement {
  return (
    <Page shape="form" title="Reset your password" lead="Get back into your account.">
      <ResetPasswordForm />
    </Page>
  );
}
