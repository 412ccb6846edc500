import { isBusy, isFilewrightError, type ResultFile, type Task, type TaskInput, type Upload } from "@filewright/sdk";
import { type ReactElement, useEffect, useState } from "react";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Download } from "../../primitives/icons.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { REPAIR_STRINGS } from "../../strings/protect.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PasswordPrompt, useLastingError } from "./PasswordPrompt.tsx";
import { Warnings } from "./Warnings.tsx";

interface RepairOfferProps {
  task: Task;
  input: TaskInput;
  upload: Upload;
}

/** Repairs an input of any tool. The result replaces the input only after the user has read what was recovered. */
export function RepairOffer({ task, input, upload }: RepairOfferProps): ReactElement {
  const { client, toast } = useFilewright();
  const t = useStrings(REPAIR_STRINGS);
  const [repair] = useState(() => client.task("repair", { keepInputs: true }));
  const state = useSignalValue(repair.state);
  const error = useLastingError(state);
  const [isFetching, setFetching] = useState(false);
  const [repaired] = state.files;
  const busy = isBusy(state.status) || isFetching;
  useEffect(() => repair.cancel, [repair]);

  const report = (cause: unknown): void => toast(isFilewrightError(cause) ? t.error(cause) : String(cause), "error");

  function start(): void {
    if (state.inputs.length === 0) repair.add([upload]);
    repair.start({ password: input.options.passwords || task.state.peek().options.password });
  }

  async function replaceInput(result: ResultFile): Promise<void> {
    setFetching(true);
    const content = await result.file().finally(() => setFetching(false));
    const index = task.state.peek().inputs.findIndex(({ id }) => id === input.id);
    if (index < 0) return;
    task.add([{ content, name: result.name }]);
    task.moveInput(task.state.peek().inputs.at(-1)?.id ?? "", index);
    task.removeInput(input.id);
    await repair.remove();
  }

  return (
    <>
      <Warnings warnings={state.warnings} />
      {error && <Alert tone={error.code === "password_required" ? "info" : "error"}>{t.error(error)}</Alert>}
      {!busy && !repaired && state.askedPassword !== null ? (
        <PasswordPrompt task={repair} />
      ) : (
        <div className="fw-cluster">
          {/* One button that changes, so that it keeps the focus. */}
          <Button
            variant="primary"
            aria-disabled={busy}
            onClick={() => !busy && (repaired ? replaceInput(repaired).catch(report) : start())}
          >
            {t(repaired ? "repair.continue" : "repair.offer")}
          </Button>
          {repaired && (
            <Button icon={Download} onClick={() => repaired.save().catch(report)}>
              {t("repair.download")}
            </Button>
          )}
        </div>
      )}
      {busy && <Progress value={null} label={t("repair.running")} />}
    </>
  );
}
