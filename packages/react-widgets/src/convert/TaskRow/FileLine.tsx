import type { Place, ResultFile, TaskInput, TaskState } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { X } from "../../primitives/icons.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { Thumbnail } from "./Thumbnail.tsx";

export interface FileLineProps {
  name: string;
  input?: TaskInput;
  /** The thumbnail's letters, if they cannot be taken from the input. */
  kind?: string;
  /** Replaces the thumbnail. */
  thumbnail?: ReactNode;
  /** Set once its job has succeeded. The server has then deleted the upload and its thumbnail. */
  results?: ResultFile[];
  /** The state of a task that has only this file. */
  state?: TaskState;
  /** The small line under the name. */
  facts: ReactNode;
  onRemove?: () => void;
  /** Controls, which move under the name in a narrow container. */
  children?: ReactNode;
}

function placeOf({ place, status, storedId, upload }: TaskInput, task?: TaskState): Place | "later" | undefined {
  // The row says "Uploading" meanwhile.
  if (status !== "ready" || (task?.stage === "uploading" && task.status === "uploading")) return undefined;
  if (place !== "device") return place ?? (storedId ? "server" : undefined);
  const to = task?.status === "idle" ? (task.options.to as string) : "";
  return upload?.targets.includes(to) && !upload.onDevice?.targets.includes(to) ? "later" : place;
}

/** The first line of every row: thumbnail, name, facts, controls and the button that removes it. */
export function FileLine({
  name,
  input,
  kind,
  thumbnail,
  results,
  state,
  facts,
  onRemove,
  children,
}: FileLineProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const text = kind ?? input?.upload?.format ?? /\.(\w+)$/.exec(name)?.[1] ?? "";
  const place = useFilewright().client.where !== "server" && input && placeOf(input, state);
  return (
    <div className="fw-line">
      {thumbnail || <Thumbnail text={text} file={results ? results[0] : input?.upload} isFallback={Boolean(results)} />}
      <div className="fw-grow">
        <p className="fw-name">
          <bdi>{name}</bdi>
        </p>
        <p className="fw-note fw-facts">
          {facts}
          {place && <span data-place={place}>{t(`where.${place}`)}</span>}
        </p>
      </div>
      <div className="fw-cluster fw-controls">{children}</div>
      <Button variant="ghost" icon={X} label={t("row.remove", { name })} disabled={!onRemove} onClick={onRemove} />
    </div>
  );
}
