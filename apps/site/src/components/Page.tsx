import type { ReactElement, ReactNode } from "react";
import { Meta } from "./Meta.tsx";

interface PageProps {
  title: string;
  /** The line under the heading, and the description for search engines. */
  lead: string;
  /** `tool` and `form` are centred columns; `text` and `wide` start at the left. */
  shape: "tool" | "form" | "text" | "wide";
  /** For the tab and for search results, where the heading does not say enough. */
  tabTitle?: string;
  children?: ReactNode;
}

export function Page({ title, lead, shape, tabTitle = title, children }: PageProps): ReactElement {
  return (
    <div className="page opening" data-shape={shape}>
      <Meta title={tabTitle} description={lead} />
      <hgroup>
        <h1>{title}</h1>
        <p className="lead">{lead}</p>
      </hgroup>
      {children}
    </div>
  );
}
