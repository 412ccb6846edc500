import { conversionMessage, type Source, type Task } from "@filewright/sdk";
import { Download } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useFileTool } from "../../hooks/useFileTool.ts";
import { useJob } from "../../hooks/useJob.ts";
import type { TasksOptions } from "../../hooks/useTasks.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CLASSIC_STRINGS } from "../../strings/classic.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { FileLine } from "../TaskRow/FileLine.tsx";
import { PasswordPrompt } from "../TaskRow/PasswordPrompt.tsx";
import { Warnings } from "../TaskRow/Warnings.tsx";
import { type ToolSlots, Workbench } from "../Workbench/Workbench.tsx";

export interface ClassicConverterProps extends Omit<TasksOptions, "storageKey">, ToolSlots {}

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
  const core = useStrings(CORE_STRINGS);
  const [to, setTo] = useState("");
  const [incomplete, setIncomplete] = useState(false);
  const tool = useFileTool(
    "convert",
    { ...props, multiple: false, storageKey: false },
    (sources: Source[], { list }) => {
      setIncomplete(false);
      list.add(sources);
    },
  );
  const chosen: Task | undefined = tool.tasks[0];
  const { task, status, busy, inputs, progress, offline, files, warnings, jobId, error } = useJob(chosen ?? "convert");
  const [input] = inputs;

  function convert(): void {
    track({ name: "button_click", category: "convert" });
    setIncomplete(!chosen || !to);
    if (to) chosen?.start({ to });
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
          <Select {...control} value={to} disabled={busy} onChange={(event) => setTo(event.currentTarget.value)}>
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
      <Button variant={files.length ? "secondary" : "primary"} size="large" busy={busy} onClick={convert}>
        {t(busy ? "classic.converting" : "classic.convert")}
      </Button>
      {busy && (
        <>
          <Progress value={status === "queued" ? null : progress} label={t("classic.converting")} />
          <p className="fw-note" role="status">
            {offline ? core("status.offline") : t("classic.wait")}
          </p>
        </>
      )}
      {incomplete && <Alert tone="error">{t("classic.incomplete")}</Alert>}
      {error && !incomplete && <Alert tone="error">{t.error({ ...error, message: conversionMessage(error) })}</Alert>}
      {error?.code.includes("password") && <PasswordPrompt task={task} />}
      {status === "succeeded" && (
        <>
          <Alert tone="success">{t("classic.success")}</Alert>
          <Warnings warnings={warnings} />
          <Button variant="primary" size="large" icon={Download} onClick={() => tool.save()}>
            {t("classic.download")}
          </Button>
          {props.renderResult?.({ jobId: jobId ?? "", files, warnings })}
        </>
      )}
    </Workbench>
  );
}
