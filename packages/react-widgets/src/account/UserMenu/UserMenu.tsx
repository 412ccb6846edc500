import type { ReactElement } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Link } from "../../primitives/Link/Link.tsx";
import { Root } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { SIGN_IN_STRINGS } from "../../strings/signIn.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { pathsFrom, type WithPaths } from "../paths.ts";
import { useAuth } from "../useAuth.ts";

export interface UserMenuProps extends WithPaths {
  /** The current route. The menu closes when it changes. */
  route?: string;
}

/** Most visitors are not signed in, and so need neither the menu nor the texts of accounts. */
const loadMenu = (): Promise<typeof import("./AccountMenu.tsx")> => import("./AccountMenu.tsx");

/** For a page's header: the avatar with its menu, or Sign In and Sign Up. */
export function UserMenu(props: UserMenuProps): ReactElement {
  const { loading, user } = useAuth("<UserMenu>");
  if (loading) return <Root className="fw-user" />;
  return user ? <LoadedMenu {...props} /> : <SignInLinks {...props} />;
}

function SignInLinks({ paths }: WithPaths): ReactElement {
  const { client } = useFilewright();
  const isClosed = useLoaded(client.config).data?.signup === false;
  const t = useStrings(SIGN_IN_STRINGS);
  const { signIn, signUp } = pathsFrom(paths);
  return (
    <Root className="fw-user">
      <Link className="fw-button" data-variant="ghost" data-size="small" href={signIn}>
        {t("auth.signIn")}
      </Link>
      {!isClosed && (
        <Link className="fw-button" data-variant="primary" data-size="small" href={signUp}>
          {t("auth.signUp")}
        </Link>
      )}
    </Root>
  );
}

function LoadedMenu(props: UserMenuProps): ReactElement {
  const auth = useAuth();
  const loaded = useLoaded(loadMenu).data;
  return loaded ? <loaded.AccountMenu {...props} auth={auth} /> : <Root className="fw-user" />;
}
