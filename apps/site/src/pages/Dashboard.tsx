import { ApiKeys, Dashboard, RequireAuth } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function DashboardPage(): ReactElement {
  return (
    <Page shape="wide" title="Dashboard" lead="Your credits, activity and API keys.">
      <RequireAuth>
        <Dashboard />
        <ApiKeys />
      </RequireAuth>
    </Page>
  );
}
