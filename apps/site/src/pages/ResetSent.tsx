import { ResetSentNotice } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function ResetSentPage(): ReactElement {
  return (
    <Page shape="form" title="Check your e-mail" lead="One more step to a new password.">
      <ResetSentNotice />
    </Page>
  );
}
