import { LayoutDashboard, LogOut, Mail, UserRound, Users } from "lucide-react";
import type { ReactElement } from "react";
import { useDisclosure } from "../../hooks/useDisclosure.ts";
import { Link } from "../../primitives/Link/Link.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { Avatar } from "../Avatar/Avatar.tsx";
import { pathsFrom, type WithPaths } from "../paths.ts";
import { useAccountStrings } from "../useAccountStrings.ts";
import { useAction } from "../useAction.ts";
import type { UseAuth } from "../useAuth.ts";

const LINKS = [
  { page: "dashboard", Icon: LayoutDashboard, forAdmins: false },
  { page: "profile", Icon: UserRound, forAdmins: false },
  { page: "users", Icon: Users, forAdmins: true },
  { page: "messages", Icon: Mail, forAdmins: true },
] as const;

interface AccountMenuProps extends WithPaths {
  route?: string;
  /** Given, because esbuild puts what any lazy module uses of the SDK into a host's first bundle. */
  auth: UseAuth;
}

/** The avatar of a signed-in user, and its menu. */
export function AccountMenu({ paths, route, auth: { user, signOut } }: AccountMenuProps): ReactElement {
  const { navigate, track } = useFilewright();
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
