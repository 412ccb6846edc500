import { ChevronDown } from "lucide-react";
import type { ReactElement } from "react";
import { useDisclosure } from "../../hooks/useDisclosure.ts";
import { SITE_STRINGS } from "../../strings/site.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { LinkGroups } from "../LinkGroups.tsx";
import type { LinkGroup, SiteLink } from "../links.ts";
import { NavLink } from "../NavLink.tsx";

interface ToolsMenuProps {
  groups: readonly LinkGroup[];
  /** Shown only where the bar has no room for them. */
  links: readonly SiteLink[];
  route?: string;
}

export function ToolsMenu({ groups, links, route }: ToolsMenuProps): ReactElement {
  const t = useStrings(SITE_STRINGS);
  const { root, open, close, buttonProps, panelId } = useDisclosure(route);

  return (
    <div ref={root}>
      <button type="button" className="fw-header-item" {...buttonProps}>
        {t("header.tools")}
        <ChevronDown className="fw-icon fw-chevron" />
      </button>
      {open && (
        <div id={panelId} className="fw-mega">
          <div className="fw-mega-links">
            {links.map(({ href, label }) => (
              <NavLink key={href} className="fw-site-link" href={href} route={route} onClick={close}>
                {label}
              </NavLink>
            ))}
          </div>
          <div className="fw-mega-groups">
            <LinkGroups groups={groups} route={route} onFollow={close} />
          </div>
        </div>
      )}
    </div>
  );
}
