import type { ReactElement } from "react";
import { Link } from "../primitives/Link/Link.tsx";
import type { LinkGroup } from "./links.ts";

interface LinkGroupsProps {
  groups: readonly LinkGroup[];
  /** The path whose link is marked as the current page. */
  route?: string;
  onFollow?: () => void;
}

/** Titled lists of links. An empty group is left out. */
export function LinkGroups({ groups, route, onFollow }: LinkGroupsProps): ReactElement[] {
  return groups
    .filter(({ links }) => links.length > 0)
    .map(({ title, links }) => (
      <div key={title} className="fw-link-group">
        <p className="fw-link-group-title">{title}</p>
        <ul className="fw-link-group-list" aria-label={title}>
          {links.map(({ href, label, icon: Icon }) => (
            <li key={href}>
              <Link
                className="fw-site-link"
                href={href}
                aria-current={href === route ? "page" : undefined}
                onClick={onFollow}
              >
                {Icon && <Icon className="fw-icon" />}
                {label}
              </Link>
            </li>
          ))}
        </ul>
      </div>
    ));
}
