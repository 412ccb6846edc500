import type { Warning } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";

/** What a result lost. Notes come last and look quiet, so that this file's own losses stand out. */
export function Warnings({ warnings }: { warnings: Warning[] }): ReactElement {
  const t = useStrings(CORE_STRINGS);
  const notes = warnings.filter(({ level }) => level).map(t.warning);
  return (
    <>
      {warnings.map(
        (warning) =>
          !warning.level && (
            <Alert key={warning.message} tone="warning">
              {t.warning(warning)}
            </Alert>
          ),
      )}
      {notes.length > 0 && <p className="fw-note">{notes.join(" ")}</p>}
    </>
  );
}
