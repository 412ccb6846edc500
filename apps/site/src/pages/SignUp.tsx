import { SignUpForm } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function SignUpPage(): ReactElement {
  return (
    <Page shape="form" title="Sign Up" lead="An account gives you a dashboard and API keys.">
      <SignUpForm />
    </Page>
  );
}
