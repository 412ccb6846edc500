import type { ReactElement, ReactNode } from "react";

interface SectionProps {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}

export function Section({ title, lead, children }: SectionProps): ReactElement {
  return (
    <section className="page section">
      <hgroup>
        <h2>{title}</h2>
        {lead && <p className="lead">{lead}</p>}
      </hgroup>
      {children}
    </section>
  );
}
