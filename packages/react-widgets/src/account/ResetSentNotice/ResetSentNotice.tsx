import type { ReactElement } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Link } from "../../primitives/Link/Link.tsx";
import { Root } from "../../primitives/Root/Root.tsx";
import { pathsFrom, type WithPaths } from "../paths.ts";
import { useAccountWords } from "../wording.ts";

export function ResetSentNotice({ paths }: WithPaths): ReactElement {
  const t = useAccountWords();
  return (
    <Root className="fw-card fw-panel">
      <Alert tone="success">{t("auth.resetSent")}</Alert>
      <Link className="fw-button" href={pathsFrom(paths).signIn}>
        {t("auth.back")}
      </Link>
    </Root>
  );
}
