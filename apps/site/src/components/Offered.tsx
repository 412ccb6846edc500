import { Alert, Link, Root, useAuth } from "@filewright/react-widgets";
import type { ToolName } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { useLocation } from "react-router";
import { Assurances } from "./Assurances.tsx";
import { useConfig } from "./useConfig.ts";

interface OfferedProps {
  tool: ToolName;
  /** Whether the installation lacks the formats that the page is about. */
  lacking?: boolean;
  addsMarks?: boolean;
  children: ReactNode;
}

/** A page's widget, or the reason why this installation does not offer it to this visitor. */
export function Offered({ tool, lacking, addsMarks, children }: OfferedProps): ReactElement {
  const config = useConfig();
  const { loading, user } = useAuth();
  const { pathname } = useLocation();

  if (lacking || config?.tools.includes(tool) === false) {
    return (
      <Root>
        <Alert tone="warning">This tool is not available on this installation.</Alert>
      </Root>
    );
  }
  const signIn = (
    <Link className="fw-button" data-size="small" href={`/signin?next=${pathname}`}>
      Sign in to continue
    </Link>
  );
  return (
    <>
      <Root className="access">
        {config?.access === "accounts" && !loading && !user && (
          <Alert action={signIn}>The tools here need an account.</Alert>
        )}
        {config?.access === "keys" && <Alert>This installation works only through its API, with a key.</Alert>}
      </Root>
      {children}
      <Assurances tool={tool} addsMarks={addsMarks} />
    </>
  );
}
