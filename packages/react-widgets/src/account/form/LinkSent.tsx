import type { ReactElement } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useAuth } from "../useAuth.ts";
import { useAccountWords } from "../wording.ts";

/** Says that a link is on its way, unless the server has no mail and the user would wait for ever. */
export function LinkSent({ children }: { children: string }): ReactElement {
  const t = useAccountWords();
  const sendsMail = useLoaded(useAuth().methods).data?.sendsMail;
  return sendsMail === false ? <Alert>{t("auth.noMail")}</Alert> : <Alert tone="success">{children}</Alert>;
}
