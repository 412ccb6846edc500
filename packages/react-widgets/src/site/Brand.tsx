import type { ReactElement, ReactNode } from "react";
import { Link } from "../primitives/Link/Link.tsx";
import { SITE_STRINGS } from "../strings/site.ts";
import { useStrings } from "../strings/useStrings.ts";

export interface BrandProps {
  /** The site's name. */
  name: string;
  /** A square picture before the name, about 28 px. */
  logo?: ReactNode;
  /** Where the logo leads. @default "/" */
  home?: string;
}

export function Brand({ name, logo, home = "/" }: BrandProps): ReactElement {
  const t = useStrings(SITE_STRINGS);
  return (
    <Link className="fw-brand" href={home} aria-label={t("header.home", { name })}>
      {logo}
      <span className="fw-brand-name">{name}</span>
    </Link>
  );
}
