import type { ReactElement, ReactNode } from "react";
import { Page } from "../components/Page.tsx";
import { Operator } from "./Operator.tsx";

interface InformationPageProps {
  title: string;
  lead: string;
  children: ReactNode;
}

export function InformationPage({ title, lead, children }: InformationPageProps): ReactElement {
  return (
    <Page shape="text" title={title} lead={lead}>
      <div className="prose">
        {children}
        <Operator />
      </div>
    </Page>
  );
}
