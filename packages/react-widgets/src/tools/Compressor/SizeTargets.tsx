import type { TaskList } from "@filewright/sdk";
import { type ReactNode, useId } from "react";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";

/** The limits that forms, chat programs and mail usually set. */
const TARGETS = [2e4, 5e4, 1e5, 2e5, 5e5, 1e6, 2e6, 5e6, 1e7, 25e6, 5e7, 1e8, 5e8];
const MAX_SHOWN = 6;

/** Buttons for the usual target sizes below the largest file's size. */
export function SizeTargets({ list }: { list: TaskList }): ReactNode {
  const t = useStrings(TOOL_STRINGS);
  const label = useId();
  const { maxBytes } = useSignalValue(list.options);
  const sizes = useSignalValue(list.tasks).map(({ state }) => state.peek().inputs[0]?.size ?? 0);
  const targets = TARGETS.filter((target) => sizes.some((size) => size > target)).slice(-MAX_SHOWN);
  return (
    targets.length > 0 && (
      <fieldset className="fw-cluster fw-targets" aria-labelledby={label}>
        <span id={label} className="fw-label">
          {t("compress.fitIn")}
        </span>
        {targets.map((target) => (
          <Button
            key={target}
            size="small"
            aria-pressed={target === maxBytes}
            onClick={() => list.setOptions({ maxBytes: target === maxBytes ? undefined : target })}
          >
            <bdi dir="ltr">{t.bytes(target)}</bdi>
          </Button>
        ))}
      </fieldset>
    )
  );
}
