import { MessagesTable, RequireAuth } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function MessagesPage(): ReactElement {
  return (
    <Page shape="wide" title="Contact messages" lead="What visitors have sent through the contact form.">
      <RequireAuth>
        <MessagesTable />
      </RequireAuth>
    </Page>
  );
}
