import type { ReactElement } from "react";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { useRootProps } from "../Root/Root.tsx";

export interface SpinnerProps {
  /** @default "medium" */
  size?: "small" | "medium" | "large";
  /** @default "Loading..." */
  text?: string;
}

export function Spinner({ size = "medium", text }: SpinnerProps): ReactElement {
  const t = useStrings(CORE_STRINGS);
  return (
    <div {...useRootProps("fw-spinner")} data-size={size} role="status">
      <span className="fw-ring" />
      <span className="fw-note">{text ?? t("loading")}</span>
    </div>
  );
}
