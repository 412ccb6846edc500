import type { ReactElement, ReactNode } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Root } from "../../primitives/Root/Root.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useAuth } from "../useAuth.ts";
import { useAccountWords } from "../wording.ts";

/** Only spares others an empty table. It is row-level security that refuses them. */
export function AdminOnly({ children }: { children: ReactNode }): ReactElement {
  const { loading, user } = useAuth();
  const t = useAccountWords();
  if (loading) return <Spinner />;
  return (
    <Root className="fw-card fw-panel">
      {user?.isAdmin ? children : <Alert tone="error">{t("admin.denied")}</Alert>}
    </Root>
  );
}
