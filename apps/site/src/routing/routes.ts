import { TOOL_CARDS } from "virtual:tool-cards";
import { matchPath } from "react-router";

interface PageRoute {
  path: string;
  /** The name of its module in `pages/`. */
  page: string;
  /** Hidden from search engines. */
  unlisted?: boolean;
}

export const ROUTES: PageRoute[] = [
  { path: "/", page: "Home" },
  ...TOOL_CARDS.map(({ path }) => ({ path, page: "Tool" })),
  { path: "/old-landing", page: "OldLanding" },
  { path: "/convert", page: "Formats" },
  { path: "/convert/:pair", page: "Pair" },
  { path: "/embed", page: "Embed" },
  { path: "/docs/*", page: "Manual" },
  { path: "/about", page: "About" },
  { path: "/security", page: "Security" },
  { path: "/terms", page: "Terms" },
  { path: "/privacy-policy", page: "Privacy" },
  { path: "/data-deletion", page: "DataDeletion" },
  { path: "/contact", page: "Contact" },
  { path: "/signin", page: "SignIn" },
  { path: "/signup", page: "SignUp" },
  { path: "/reset-sent", page: "ResetSent", unlisted: true },
  { path: "/reset-password", page: "ResetPassword", unlisted: true },
  { path: "/profile", page: "Profile", unlisted: true },
  { path: "/dashboard", page: "Dashboard", unlisted: true },
  { path: "/dashboard/old", page: "OldDashboard", unlisted: true },
  { path: "/admin/users", page: "Users", unlisted: true },
  { path: "/admin/contact-messages", page: "Messages", unlisted: true },
];

export function routeAt(pathname: string): PageRoute | undefined {
  return ROUTES.find(({ path }) => matchPath(path, pathname));
}
