import { ProfileForm, RequireAuth } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";

export default function ProfilePage(): ReactElement {
  return (
    <Page shape="text" title="Profile" lead="Your name, photo, address, password and account.">
      <RequireAuth>
        <ProfileForm />
      </RequireAuth>
    </Page>
  );
}
