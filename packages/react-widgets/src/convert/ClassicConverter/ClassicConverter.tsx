import { conversionMessage, type Source, type Task } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { useFileTool } from "../../hooks/useFileTool.ts";
import { useJob } from "../../hooks/useJob.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import type { TasksOptions } from "../../hooks/useTasks.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { Download } from "../../primitives/icons.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CLASSIC_STRINGS } from "../../strings/classic.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { NextToolsButton } from "../NextTools/NextToolsButton.tsx";
import { EarlierResult } from "../TaskRow/EarlierResult.tsx";
import { FileLine } from "../TaskRow/FileLine.tsx";
import { PasswordPrompt, useLastingError } from "../TaskRow/PasswordPrompt.tsx";
import { Warnings } from "../TaskRow/Warnings.tsx";
import { useWorkFocus } from "../Workbench/useWorkFocus.ts";
import { type ToolSlots, Workbench } from "../Workbench/Workbench.tsx";

export interface ClassicConverterProps extends TasksOptions, ToolSlots {}

const GROUPS = [
  ["documents", "PDF DOCX TXT EPUB AZW CBZ ODT RTF HTML MD XLS XLSX PPT PPTX"],
  ["images", "JPEG PNG GIF TIFF BMP WEBP ICO SVG"],
  ["audio", "MP3 WAV AAC OGG FLAC M4A OPUS"],
  ["video", "MP4 AVI MKV MOV WEBM FLV WMV"],
] as const;

/** One file, one list of formats and one button. */
export function ClassicConverter(props: ClassicConverterProps): ReactElement {
  const { track } = useFilewright("<ClassicConverter>");
  const t = useStrings(CLASSIC_STRINGS);
  const core = useStrings(ROW_STRINGS);
  const [incomplete, setIncomplete] = useState(false);
  const tool = useFileTool(
    "convert",
    { ...props, multiple: false, keySuffix: ">classic" },
    (sources: Source[], { list }) => {
      setIncomplete(false);
      list.add(sources);
    },
  );
  const chosen: Task | undefined = tool.tasks[0];
  const job = useJob(chosen ?? "convert");
  const { task, status, busy, inputs, progress, offline, result, outdated } = job;
  const [input] = inputs;
  const to = String(useSignalValue(tool.list.options).to ?? "");
  const failure = useLastingError(job);
  const current = !outdated && result;
  const missing = !current && !busy && input?.status === "missing" && input.error;
  const anchor = useWorkFocus(tool.summary.busy);

  function convert(): void {
    track({ name: "button_click", category: "convert" });
    setIncomplete(!chosen || !to);
    if (to) chosen?.start();
  }

  return (
    <Workbench {...props} tool={tool}>
      {input && (
        <FileLine
          key={input.id}
          name={input.name}
          input={input}
          onRemove={task.remove}
          facts={
            <>
              <bdi>{t.bytes(input.size ?? 0)}</bdi>
              {input.upload && <span>{t("classic.detected", { type: input.upload.detectedType })}</span>}
            </>
          }
        />
      )}
      <Field label={t("classic.target")}>
        {(control) => (
          <Select
            {...control}
            value={to}
            disabled={busy}
            onChange={(event) => tool.list.setOptions({ to: event.currentTarget.value })}
          >
            <option value="">{t("classic.choose")}</option>
            {GROUPS.map(([group, formats]) => (
              <optgroup key={group} label={core(`group.${group}`)}>
                {formats.split(" ").map((format) => (
                  <option key={format} value={format.toLowerCase()}>
                    {format}
                  </option>
                ))}
              </optgroup>
            ))}
          </Select>
        )}
      </Field>
      <Button variant={current ? "secondary" : "primary"} size="large" busy={busy} onClick={convert}>
        {t(busy ? "classic.converting" : "classic.convert")}
      </Button>
      <span ref={anchor} hidden />
      <div className="fw-stack fw-classic-outcome" tabIndex={-1}>
        {busy && (
          <>
            <Progress value={status === "queued" ? null : progress} label={t("classic.converting")} />
            <div className="fw-cluster" data-busy>
              <p className="fw-note fw-grow" role="status">
                {offline ? core("status.offline") : t("classic.wait")}
              </p>
              <Button onClick={task.cancel}>{core("cancel")}</Button>
            </div>
          </>
        )}
        {status === "cancelled" && <Alert>{core("status.cancelled")}</Alert>}
        {incomplete && <Alert tone="error">{t("classic.incomplete")}</Alert>}
        {missing && <Alert tone="warning">{t.error(missing)}</Alert>}
        {failure && !incomplete && !missing && (
          <Alert tone="error">{t.error({ ...failure, message: conversionMessage(failure) })}</Alert>
        )}
        {job.askedPassword !== null && !busy && <PasswordPrompt task={task} />}
        {result && !current && <EarlierResult result={result} onSave={() => tool.save()} />}
        {current && (
          <>
            <Alert tone="success">{t("classic.success")}</Alert>
            <Warnings warnings={current.warnings} />
            <Button variant="primary" size="large" icon={Download} data-save onClick={() => tool.save()}>
              {t("classic.download")}
            </Button>
            <NextToolsButton name={current.files[0]?.name ?? ""} files={current.files} />
            {props.renderResult?.(current)}
          </>
        )}
      </div>
    </Workbench>
  );
}
