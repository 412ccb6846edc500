import { SignInForm, useAuth } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";
import DashboardPage from "./Dashboard.tsx";

/** Unlike `/dashboard`, it signs a visitor in without leaving the address. */
export default function OldDashboardPage(): ReactElement {
  const { loading, user } = useAuth();
  if (loading || user) return <DashboardPage />;
  return (
    <Page shape="form" title="Sign In" lead="Sign in to see your dashboard.">
      <SignInForm redirectTo={null} />
    </Page>
  );
}
