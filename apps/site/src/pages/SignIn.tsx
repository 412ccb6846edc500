import { SignInForm } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function SignInPage(): ReactElement {
  return (
    <Page shape="form" title="Sign In" lead="See your credits, activity and API keys.">
      <SignInForm />
    </Page>
  );
}
