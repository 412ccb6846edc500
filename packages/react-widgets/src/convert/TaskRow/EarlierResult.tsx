import type { TaskResult } from "@filewright/sdk";
import type { ReactNode } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Download } from "../../primitives/icons.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { Warnings } from "./Warnings.tsx";

/**
 * A result whose row has changed since. Its name is shown, so that nobody mistakes it for a result of the current
 * options.
 */
export function EarlierResult({ result, onSave }: { result: TaskResult; onSave(): void }): ReactNode {
  const t = useStrings(ROW_STRINGS);
  const { files, expired, warnings } = result;
  if (expired) return <Alert tone="warning">{t("row.expired")}</Alert>;
  const name = files.length === 1 ? (files[0]?.name ?? "") : t("files", { count: files.length });
  const size = files.reduce((sum, file) => sum + file.size, 0);
  return (
    files.length > 0 && (
      <>
        <div className="fw-cluster">
          <Button size="small" icon={Download} aria-label={`${t("row.download")}: ${name}`} onClick={onSave}>
            {t("row.download")}
          </Button>
          <p className="fw-note fw-facts fw-grow">
            <span>{t("row.earlier", { name })}</span>
            {size > 0 && <bdi>{t.bytes(size)}</bdi>}
          </p>
        </div>
        <Warnings warnings={warnings} />
      </>
    )
  );
}
