import { isBusy, type OptionValues, type ToolName } from "@filewright/sdk";
import { ArrowLeft } from "lucide-react";
import { type ComponentType, type ReactElement, useMemo, useState } from "react";
import { useUndoableClear } from "../../convert/Workbench/useUndoableClear.ts";
import { type ToolSlots, Workbench } from "../../convert/Workbench/Workbench.tsx";
import { type FileToolState, useFileTool } from "../../hooks/useFileTool.ts";
import { useJob } from "../../hooks/useJob.ts";
import type { TasksOptions } from "../../hooks/useTasks.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { classes } from "../../primitives/classes.ts";
import { Sheet } from "../../primitives/Sheet.tsx";
import { PDF_STRINGS } from "../../strings/pdf.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { FrameContext, type PdfDocument, type PdfEditorProps, type PdfFrame, type PdfJob } from "./frame.ts";
import { PdfFile } from "./PdfFile.tsx";
import { PdfOutcome } from "./PdfOutcome.tsx";
import css from "./PdfTool.css?inline";
import { useStageFocus } from "./useStageFocus.ts";

export interface PdfToolProps extends TasksOptions, ToolSlots {
  /** The values that the tool's options start with, in camelCase. `password` opens a protected file. */
  options?: OptionValues;
  disabled?: boolean;
}

interface PdfToolSetup extends PdfToolProps {
  tool: ToolName;
  /** Shown once a PDF is open. It renders a `PdfEditor`, and keeps its state until the PDF is replaced. */
  editor: ComponentType<PdfEditorProps>;
  /** Takes any number of PDFs into one job. */
  several?: boolean;
  /** Tells apart the remembered files of two widgets that use the same tool. */
  keySuffix?: string;
}

const PDF_TYPES = ".pdf,application/pdf";

/** The frame of a widget that shows a PDF's pages: its files, its editor, its job and its result. */
export function PdfTool(setup: PdfToolSetup): ReactElement {
  const { tool: name, editor: Editor, several = false, renderResult, disabled } = setup;
  const t = useStrings(PDF_STRINGS);
  const rowStrings = useStrings(ROW_STRINGS);
  const toolStrings = useStrings(TOOL_STRINGS);
  // The upload must outlive the job, so that the user can go back and edit.
  const keepInputs = setup.keepInputs ?? true;
  const tool = useFileTool(name, { ...setup, keepInputs, multiple: several }, (sources, { list }) => {
    const [present] = list.tasks.peek();
    if (!several) return void list.add(sources);
    if (!present) return void list.addTask(sources);
    // The result that is being made would lack these files.
    if (isBusy(present.state.peek().status)) present.cancel();
    present.add(sources);
  });
  const { task, status, busy, inputs, options, offline, result, askedPassword } = useJob(tool.tasks.at(-1) ?? name);
  const [opened, setOpened] = useState<PdfDocument[]>([]);
  const [announcement, setAnnouncement] = useState({ text: "", count: 0 });

  const pdfs = several ? inputs : inputs.slice(0, 1);
  const pdfIds = pdfs.map(({ id }) => id).join(" ");
  const documents = useMemo(
    () => pdfIds.split(" ").flatMap((id) => opened.find((document) => document.id === id) ?? []),
    [opened, pdfIds],
  );
  const closed = pdfs.find(({ id }) => !documents.some((one) => one.id === id));
  // Options count the files, so an editor starts only once all are open, and with stored options only for the same files.
  const [editing, setEditing] = useState({ task, pdfIds, hasStarted: false });
  if (editing.task !== task) setEditing({ task, pdfIds, hasStarted: false });
  else if (!editing.hasStarted && !closed) setEditing({ ...editing, hasStarted: true });
  const document = editing.task === task && editing.hasStarted ? documents[0] : undefined;
  const firstOptions = !several || pdfIds === editing.pdfIds ? options : (setup.options ?? {});
  const { clear, undo } = useUndoableClear(tool.list);
  const isDone = status === "succeeded";
  const idleStage = document ? "editing" : inputs.length ? "opening" : "empty";
  const anchor = useStageFocus(isDone ? "done" : busy ? "busy" : idleStage);

  function open(next: PdfDocument): void {
    setOpened((all) => [next, ...all.filter(({ id }) => id !== next.id && pdfs.some((input) => input.id === id))]);
  }

  /** What the last job had, and this one lacks, must not be sent again. The host's other options stay. */
  function replacing(next: OptionValues): OptionValues {
    const earlier = Object.keys(options).filter((key) => key !== "password");
    return { ...Object.fromEntries(earlier.map((key) => [key, setup.options?.[key]])), ...next };
  }

  function start(job: PdfJob): void {
    for (const { id } of inputs.slice(pdfs.length)) task.removeInput(id);
    if (job.inputs?.length) task.add(job.inputs);
    task.start(replacing(job.options));
  }

  // A file's own trouble is shown in its row.
  const hasFileTrouble = pdfs.some(({ error, upload }) => error || upload?.refusals[name]);
  const hasOutcome = busy || result || (!hasFileTrouble && (status !== "idle" || offline || askedPassword !== null));
  const outcome = hasOutcome && <PdfOutcome {...{ task, tool, renderResult }} />;
  const frame: PdfFrame = {
    tool: name,
    start,
    remember: (draft) => task.setOptions(replacing(draft)),
    announce: (text) => setAnnouncement(({ count }) => ({ text, count: count + 1 })),
    isLocked: busy || Boolean(disabled),
    isDone,
    blocked: closed && t("pdf.notOpen", { name: closed.name }),
    outcome: !isDone && outcome,
  };

  const getInputProps: FileToolState["getInputProps"] = () => ({ ...tool.getInputProps(), accept: PDF_TYPES });
  const formats = tool.formats.data;
  return (
    <Workbench
      {...setup}
      className={classes("fw-pdf", setup.className)}
      hint={setup.hint ?? "PDF"}
      tool={{ ...tool, getInputProps }}
    >
      <Sheet css={css} />
      {formats && !formats.options.tools[name] && <Alert tone="warning">{toolStrings("tool.off")}</Alert>}
      {undo && (
        <Alert
          action={
            <Button size="small" onClick={undo}>
              {t("pdf.undo")}
            </Button>
          }
        >
          {rowStrings("list.cleared")}
        </Alert>
      )}
      <ul className="fw-rows" hidden={isDone || !pdfs.length}>
        {pdfs.map((input) => (
          <li key={input.id} className="fw-row">
            <PdfFile
              {...{ task, input, busy }}
              password={input.options.passwords ?? (options.password as string | undefined)}
              onPassword={(password) =>
                several ? task.setInputOptions(input.id, { passwords: password }) : task.setOptions({ password })
              }
              onOpen={open}
              onRemove={pdfs.length > 1 ? undefined : task.remove}
            />
          </li>
        ))}
      </ul>
      {document && (
        <FrameContext.Provider value={frame}>
          <Editor key={task.id} options={firstOptions} {...{ document, documents }} />
        </FrameContext.Provider>
      )}
      {(isDone || !document) && outcome}
      {isDone && (
        <div className="fw-cluster fw-pdf-after">
          <Button className="fw-pdf-back" icon={ArrowLeft} onClick={task.dismissResult}>
            {t("pdf.editAgain")}
          </Button>
          <Button variant="ghost" onClick={clear}>
            {t("pdf.startOver")}
          </Button>
        </div>
      )}
      <p ref={anchor} className="fw-hidden" aria-live="polite">
        {/* A new element, so that the same words are said again. */}
        <span key={announcement.count}>{announcement.text}</span>
      </p>
    </Workbench>
  );
}
