import { ContactForm } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";
import { OperatorAddress } from "../legal/OperatorAddress.tsx";

export default function ContactPage(): ReactElement {
  return (
    <Page shape="form" title="Contact" lead="Send a message to the operator of this service.">
      <ContactForm />
      <div className="prose">
        <OperatorAddress />
      </div>
    </Page>
  );
}
