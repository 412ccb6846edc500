import { RequireAuth, UsersTable } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function UsersPage(): ReactElement {
  return (
    <Page shape="wide" title="Users" lead="Every account on this installation, newest first.">
      <RequireAuth>
        <UsersTable />
      </RequireAuth>
    </Page>
  );
}
