import { isBusy, type Task } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import type { ConverterState } from "../../hooks/useConverter.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { Sliders } from "../../primitives/icons.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { OptionsForm } from "../OptionsForm/OptionsForm.tsx";
import { TaskRow, type TaskRowProps } from "../TaskRow/TaskRow.tsx";
import { TargetSelect } from "./TargetSelect.tsx";

export interface ConverterRowProps extends Pick<TaskRowProps, "renderResult"> {
  task: Task;
  converter: ConverterState;
  fixed: boolean;
  showOptions: boolean;
}

export function ConverterRow({ task, converter, fixed, showOptions, renderResult }: ConverterRowProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const { status, inputs, options, error } = useSignalValue(task.state);
  const [open, setOpen] = useState(false);
  const { name = "", upload } = inputs[0] ?? {};
  const formats = converter.formats.data;
  const to = String(options.to ?? "");
  const busy = isBusy(status);
  const targets = converter.targetsOf(task);
  const choosable = !fixed && targets.length > 0;
  const descriptors = (formats?.options.tools[task.tool] ?? []).filter(
    (option) => showOptions && option.name !== "password" && upload?.options[to]?.includes(option.name),
  );
  const lossOf = (target: string): string =>
    (upload?.losses[target] ?? []).map((code) => t.or(`loss.${code}`, formats?.losses[code] ?? code)).join(", ");
  const loss = status === "idle" && lossOf(to);
  const isUsual = upload?.losses[to]?.every((code) => formats?.notes?.includes(code));

  return (
    <TaskRow
      task={task}
      tool={converter}
      renderResult={renderResult}
      facts={loss && <span data-tone={isUsual ? undefined : "warning"}>{loss}</span>}
      controls={
        to &&
        !upload?.problem &&
        (choosable || error?.code !== "unsupported_conversion") && (
          <>
            <span className="fw-note">{t("row.to")}</span>
            {choosable ? (
              <TargetSelect
                label={t("row.target", { name })}
                targets={targets}
                value={to}
                lossOf={lossOf}
                disabled={busy}
                onChange={(target) => converter.setTarget(task, target)}
              />
            ) : (
              <span className="fw-name">{to.toUpperCase()}</span>
            )}
            {showOptions && (
              <Button
                variant="ghost"
                icon={Sliders}
                label={t("row.options", { name })}
                aria-expanded={open}
                disabled={!descriptors.length}
                onClick={() => setOpen(!open)}
              />
            )}
          </>
        )
      }
    >
      {open && descriptors.length > 0 && (
        <OptionsForm
          tool={task.tool}
          descriptors={descriptors}
          values={options}
          disabled={busy}
          onChange={task.setOptions}
        />
      )}
    </TaskRow>
  );
}
