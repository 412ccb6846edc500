import { ChevronDown } from "lucide-react";
import type { ReactElement } from "react";
import { useDisclosure } from "../../hooks/useDisclosure.ts";
import { SITE_STRINGS } from "../../strings/site.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { LinkGroups } from "../LinkGroups.tsx";
import type { LinkGroup } from "../links.ts";

interface ToolsMenuProps {
  groups: readonly LinkGroup[];
  route?: string;
}

export function ToolsMenu({ groups, route }: ToolsMenuProps): ReactElement {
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
          <LinkGroups groups={groups} route={route} onFollow={close} />
        </div>
      )}
    </div>
  );
}
