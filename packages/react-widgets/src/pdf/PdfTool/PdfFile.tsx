import { FilewrightError, isFilewrightError, type Task, type TaskInput } from "@filewright/sdk";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { Alternatives } from "../../convert/TaskRow/Alternatives.tsx";
import { PasswordInput } from "../../convert/TaskRow/PasswordInput.tsx";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { useLatest } from "../../hooks/useLatest.ts";
import { usePreview } from "../../preview/Preview/usePreview.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { PDF_STRINGS } from "../../strings/pdf.ts";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { InputLine } from "../../tools/CombineTool/InputLine.tsx";
import type { PdfDocument } from "./frame.ts";

interface PdfFileProps {
  task: Task;
  input: TaskInput;
  busy: boolean;
  password?: string;
  onPassword(password: string): void;
  onOpen(document: PdfDocument): void;
  onRemove?: () => void;
}

interface OpenerProps extends PdfFileProps {
  source: string | Blob;
  onGone?: () => void;
}

function NotPdf({ task, input }: Pick<PdfFileProps, "task" | "input">): ReactElement {
  const message = useStrings(PDF_STRINGS)("pdf.notPdf");
  return (
    <>
      <Alert tone="error">{message}</Alert>
      <Alternatives task={task} input={input} error={new FilewrightError("unsupported_conversion", message)} />
    </>
  );
}

/** Opens the preview, and shows whatever stands in its way. */
function Opener(props: OpenerProps): ReactNode {
  const { source, password, onPassword } = props;
  const t = useStrings(PREVIEW_STRINGS);
  const state = usePreview(source, password);
  const { data, error, loading } = state;
  const [typed, setTyped] = useState("");
  const latest = useLatest({ ...props, state });
  const isGone = isFilewrightError(error, "not_found");

  useEffect(() => {
    const { input, onOpen, onGone } = latest.current;
    const checkFile = (): void => latest.current.state.checkFile();
    if (data?.kind === "pages")
      onOpen({ id: input.id, name: input.name, size: input.size ?? 0, preview: data, checkFile });
    if (isGone) onGone?.();
  }, [data, isGone, latest]);

  function unlock(): void {
    onPassword(typed);
    state.unlock(typed);
  }

  if (isFilewrightError(error, "password_required", "wrong_password")) {
    return (
      <>
        <Alert tone={error.code === "wrong_password" ? "error" : "info"}>{t.error(error)}</Alert>
        <PasswordInput value={typed} onChange={setTyped} onUnlock={unlock} />
        {loading && <Spinner size="small" />}
      </>
    );
  }
  if (loading) return <Spinner size="small" />;
  if (isGone && typeof source === "string") return <Alert tone="warning">{t("preview.gone")}</Alert>;
  return data ? data.kind !== "pages" && <NotPdf {...props} /> : <ServerProblem of={state} />;
}

/** One PDF of a widget: its upload, its password and its preview. */
export function PdfFile(props: PdfFileProps): ReactElement {
  const { task, input, busy } = props;
  const t = useStrings(PDF_STRINGS);
  const core = useStrings(CORE_STRINGS);
  const { upload, file, status } = input;
  const [goneId, setGoneId] = useState<string>();
  const id = upload?.id ?? input.storedId;
  const isRefused = Boolean(upload?.refusals[task.tool]);
  const isOther = upload && upload.format !== "pdf";
  // An upload can expire during a long edit. The page's own copy then shows the pages, and no work is lost.
  const source = id === goneId && file ? file : id;
  return (
    <>
      <InputLine task={task} input={input} busy={busy} onRemove={props.onRemove}>
        {!busy && (status === "failed" || status === "stopped") && (
          <Button size="small" onClick={() => task.retry()}>
            {core("retry")}
          </Button>
        )}
      </InputLine>
      {!isRefused && isOther && <NotPdf task={task} input={input} />}
      {!isRefused && !isOther && id && source && status !== "missing" && (
        <Opener key={`${id}${source === id}`} {...props} source={source} onGone={() => setGoneId(id)} />
      )}
      {!isRefused && upload?.details.signed && <Alert tone="warning">{t("pdf.signed")}</Alert>}
    </>
  );
}
