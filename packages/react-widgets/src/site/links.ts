import type { ComponentType } from "react";

export interface SiteLink {
  href: string;
  label: string;
  /** An icon from lucide-react. */
  icon?: ComponentType<{ className?: string }>;
}

export interface LinkGroup {
  title: string;
  links: readonly SiteLink[];
}
