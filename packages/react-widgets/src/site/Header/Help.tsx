import { BookOpen, CircleHelp, Coins, LifeBuoy, UserRound } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { Link } from "../../primitives/Link/Link.tsx";
import { Modal } from "../../primitives/Modal/Modal.tsx";
import { SITE_STRINGS } from "../../strings/site.ts";
import { useStrings } from "../../strings/useStrings.ts";

export interface HelpLinks {
  /** @default "/profile" */
  account?: string;
  /** @default "/dashboard#credits" */
  billing?: string;
  /** @default "/contact" */
  support?: string;
  /** @default "/docs" */
  docs?: string;
}

const STEPS = ["header.stepFile", "header.stepFormat", "header.stepConvert"] as const;

const LINKS = [
  { key: "account", Icon: UserRound, href: "/profile" },
  { key: "billing", Icon: Coins, href: "/dashboard#credits" },
  { key: "support", Icon: LifeBuoy, href: "/contact" },
  { key: "docs", Icon: BookOpen, href: "/docs" },
] as const;

export function Help({ links }: { links?: HelpLinks }): ReactElement {
  const t = useStrings(SITE_STRINGS);
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="ghost" icon={CircleHelp} label={t("header.help")} onClick={() => setOpen(true)} />
      <Modal open={open} title={t("header.helpTitle")} onClose={close}>
        <ol className="fw-help-steps">
          {STEPS.map((step) => (
            <li key={step} className="fw-help-step">
              {t(step)}
            </li>
          ))}
        </ol>
        <p className="fw-help-text">
          {t("header.helpDashboard")} {t("header.helpAccount")}
        </p>
        <div className="fw-help-links">
          {LINKS.map(({ key, Icon, href }) => (
            <Link key={key} className="fw-button" href={links?.[key] ?? href} onClick={close}>
              <Icon className="fw-icon" />
              {t(`header.${key}`)}
            </Link>
          ))}
        </div>
      </Modal>
    </>
  );
}
