import { Footer, Header, type LinkGroup } from "@filewright/react-widgets";
import { type ReactElement, type ReactNode, useSyncExternalStore } from "react";
import { useLocation } from "react-router";
import { isDark, onThemeChange, setDark } from "../theme.ts";
import { TOOL_GROUPS } from "../tool-pages/tool-page.ts";
import { useToolCards } from "../tool-pages/useToolCards.ts";
import { OfflineBanner } from "./OfflineBanner.tsx";

const BRAND = { name: "Filewright", logo: <img src="/favicon.svg" alt="" width={28} height={28} /> };

const HEADER_LINKS = [
  { href: "/convert", label: "Formats" },
  { href: "/embed", label: "Embed" },
  { href: "/docs", label: "Docs" },
];

const FOOTER_GROUPS: LinkGroup[] = [
  {
    title: "Developers",
    links: [
      { href: "/docs", label: "Documentation" },
      { href: "/docs/embedding", label: "Embedding" },
      { href: "/docs/sdk", label: "SDK" },
      { href: "/storybook/", label: "Widget Catalogue" },
    ],
  },
  {
    title: "This Service",
    links: [
      { href: "/about", label: "About" },
      { href: "/security", label: "Security" },
      { href: "/contact", label: "Contact" },
      { href: "/terms", label: "Terms" },
      { href: "/privacy-policy", label: "Privacy Policy" },
      { href: "/data-deletion", label: "Data Deletion" },
    ],
  },
];

export function Layout({ children }: { children: ReactNode }): ReactElement {
  const { pathname } = useLocation();
  const dark = useSyncExternalStore(onThemeChange, isDark, () => true);
  const tools = useToolCards();
  const groups = TOOL_GROUPS.map((title) => ({
    title,
    links: tools.filter(({ group }) => group === title).map(({ path, label, icon }) => ({ href: path, label, icon })),
  }));
  const plainGroups = groups.slice(0, 3).map(({ title, links }) => ({
    title,
    links: links.map(({ href, label }) => ({ href, label })),
  }));

  return (
    <div className="site">
      <a className="skip-link" href="#content">
        Skip to content
      </a>
      <Header {...BRAND} groups={groups} links={HEADER_LINKS} route={pathname} dark={dark} onDarkChange={setDark} />
      <main id="content" tabIndex={-1}>
        <OfflineBanner />
        {children}
      </main>
      <Footer {...BRAND} groups={[...plainGroups, ...FOOTER_GROUPS]}>
        Open-source file conversion that any website can embed and anyone can host.
      </Footer>
    </div>
  );
}
