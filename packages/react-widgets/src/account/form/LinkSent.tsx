import type { ReactElement } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useAuth } from "../useAuth.ts";
import { useAccountWords } from "../wording.ts";

interface LinkSentProps {
  to?: string;
  children: string;
}

/** Says that a link is on its way, unless the server has no mail and the user would wait for ever. */
export function LinkSent({ to, children }: LinkSentProps): ReactElement {
  const t = useAccountWords();
  const sendsMail = useLoaded(useAuth().methods).data?.sendsMail;
  if (sendsMail !== false) return <Alert tone="success">{children}</Alert>;
  return (
    <Alert>
      {to && <p className="fw-label">{to}</p>}
      {t("auth.noMail")}
    </Alert>
  );
}
