import { LayoutDashboard, LogOut, Mail, UserRound, Users } from "lucide-react";
import type { ReactElement } from "react";
import { useDisclosure } from "../../hooks/useDisclosure.ts";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Link } from "../../primitives/Link/Link.tsx";
import { Root, useRootProps } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { Avatar } from "../Avatar/Avatar.tsx";
import { pathsFrom, type WithPaths } from "../paths.ts";
import { useAccountStrings } from "../useAccountStrings.ts";
import { useAction } from "../useAction.ts";
import { useAuth } from "../useAuth.ts";

export interface UserMenuProps extends WithPaths {
  /** The current route. The menu closes when it changes. */
  route?: string;
}

const LINKS = [
  { page: "dashboard", Icon: LayoutDashboard, forAdmins: false },
  { page: "profile", Icon: UserRound, forAdmins: false },
  { page: "users", Icon: Users, forAdmins: true },
  { page: "messages", Icon: Mail, forAdmins: true },
] as const;

/** For a page's header: the avatar with its menu, or Sign In and Sign Up. */
export function UserMenu(props: UserMenuProps): ReactElement {
  const { loading, user } = useAuth("<UserMenu>");
  if (loading) return <Root className="fw-user" />;
  return user ? <Menu {...props} /> : <SignInLinks {...props} />;
}

function SignInLinks({ paths }: WithPaths): ReactElement {
  const { client } = useFilewright();
  const isClosed = useLoaded(client.config).data?.signup === false;
  const t = useAccountStrings();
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

function Menu({ paths, route }: UserMenuProps): ReactElement {
  const { navigate, track } = useFilewright();
  const { user, signOut } = useAuth();
  const { run } = useAction();
  const t = useAccountStrings();
  const { root, open, close, buttonProps, panelId } = useDisclosure(route);
  const pages = pathsFrom(paths);

  async function logOut(): Promise<void> {
    await signOut();
    track({ name: "logout", category: "Auth", label: user?.provider });
    navigate(pages.home);
  }

  return (
    <div {...useRootProps("fw-user", undefined, root)}>
      <button type="button" className="fw-user-button" {...buttonProps}>
        <Avatar user={user} />
        <span className="fw-hidden">{t("menu.account")}</span>
      </button>
      {open && (
        <div id={panelId} className="fw-user-menu">
          <div className="fw-user-who">
            <p className="fw-label">{user?.displayName ?? t("menu.noName")}</p>
            <p className="fw-note">{user?.email}</p>
          </div>
          {LINKS.filter(({ forAdmins }) => !forAdmins || user?.isAdmin).map(({ page, Icon }) => (
            <Link key={page} className="fw-user-item" href={pages[page]} onClick={close}>
              <Icon className="fw-icon" />
              {t(`menu.${page}`)}
            </Link>
          ))}
          <button type="button" className="fw-user-item" onClick={() => run(logOut)}>
            <LogOut className="fw-icon" />
            {t("menu.logout")}
          </button>
        </div>
      )}
    </div>
  );
}
