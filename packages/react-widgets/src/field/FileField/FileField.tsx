import { acceptedBy } from "@filewright/sdk";
import { type AriaAttributes, forwardRef, type ReactElement, type ReactNode, useId, useState } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { useFieldStrings } from "../../strings/field.ts";
import { isAtWork } from "../followSubmits.ts";
import { type FileFieldOptions, useFileField } from "../useFileField.ts";
import { CameraButton } from "./CameraButton.tsx";
import { FieldLine } from "./FieldLine.tsx";
import { FieldProblem } from "./FieldProblem.tsx";
import { FieldRow } from "./FieldRow.tsx";

export interface FileFieldProps
  extends Omit<FileFieldOptions, "ref">,
    Pick<AriaAttributes, "aria-label" | "aria-labelledby" | "aria-describedby" | "aria-invalid"> {
  className?: string;
  /** A line under the button. */
  hint?: ReactNode;
  /** The camera that "Take a photo" opens on a touch screen. Default: the rear one, where a photo can be used. */
  capture?: "user" | "environment" | false;
}

/** The names in `accept`, or else in `to`, with which a photo is of use. */
const TAKES_PHOTOS = /\b(images?|jpe?g|heic)\b/;
const MADE_FROM_PHOTOS = /^(|pdf|jpe?g|png|webp|avif|gif|tiff?|heic|jxl)$/i;

/** A form control that turns whatever its user has into the file that the form asks for. */
export const FileField = forwardRef<HTMLInputElement, FileFieldProps>(function FileField(props, ref): ReactElement {
  const { client } = useFilewright("<FileField>");
  const t = useFieldStrings();
  const id = useId();
  const field = useFileField({ ...props, ref });
  const [moved, setMoved] = useState("");
  const { status, items, results, error } = field;
  const { hint, disabled, combine } = props;
  const input = field.getInputProps();
  const zone = field.getRootProps();
  const amount = input.multiple ? "many" : "one";
  const accepted = acceptedBy(props).join();
  const takesPhotos = accepted ? TAKES_PHOTOS.test(accepted) : MADE_FROM_PHOTOS.test(props.to ?? "");
  const capture = props.capture ?? (takesPhotos && "environment");
  const isSending = client.where === "server" || items.some(({ place }) => place === "server");
  const work = isAtWork(status) && t(status === "uploading" && isSending ? "status.uploading" : "field.preparing");
  const sent = results.flatMap(({ files }) => files.map(({ name, size }) => `${name}, ${t.bytes(size)}`));

  return (
    <div {...zone} {...useRootProps("fw-file-field", props.className, zone.ref)} data-status={status}>
      <div className="fw-drop" data-compact>
        <input
          {...input}
          className="fw-file-input"
          title=""
          aria-label={props["aria-label"]}
          aria-labelledby={props["aria-labelledby"]}
          aria-describedby={`${id}hint ${id}status ${id}error ${props["aria-describedby"] ?? ""}`.trim()}
          aria-invalid={input["aria-invalid"] ?? props["aria-invalid"]}
        />
        <span className="fw-button" data-size="small" aria-disabled={disabled} aria-hidden>
          {t(`dropzone.${items.length ? "more" : "choose"}.${amount}`)}
        </span>
        <CameraButton capture={capture} disabled={disabled}>
          <span className="fw-drop-text" aria-hidden>
            {t(`dropzone.drop.${amount}`)}
          </span>
        </CameraButton>
      </div>
      <p id={`${id}hint`} className="fw-note" hidden={!hint}>
        {hint}
      </p>
      {field.problem && <Alert tone="error">{t(`dropzone.${field.problem}`)}</Alert>}
      {items.length > 0 && (
        <ol className="fw-files">
          {items.map((item, index) => (
            <FieldRow key={item.id} {...{ field, item, index, disabled, onMoved: setMoved }} rules={props} />
          ))}
        </ol>
      )}
      {error && !items.some((item) => item.error === error) && <FieldProblem {...{ field, error, disabled }} />}
      {combine && results[0] && !items[0]?.result && (
        <div className="fw-file fw-file-result">
          <FieldLine result={results[0]} />
        </div>
      )}
      {work && <Progress label={work} value={field.progress} />}
      <p id={`${id}status`} className={work ? "fw-note" : "fw-hidden"} role="status">
        {field.isSubmitHeld ? t("field.held") : work || (sent[0] && `${t("field.result")}: ${sent.join("; ")}`)}
      </p>
      <span id={`${id}error`} hidden>
        {error && field.describe(error)}
      </span>
      <span className="fw-hidden" aria-live="polite">
        {moved}
      </span>
    </div>
  );
});
