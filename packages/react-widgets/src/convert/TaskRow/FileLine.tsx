import type { Place, ResultFile, TaskInput } from "@filewright/sdk";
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
  /** The format that the file is about to be converted to. */
  target?: string;
  /** The small line under the name. */
  facts: ReactNode;
  onRemove?: () => void;
  /** Controls, which move under the name in a narrow container. */
  children?: ReactNode;
}

function placeOf({ place, status, storedId, upload }: TaskInput, target?: string): Place | "later" | undefined {
  if (status !== "ready") return undefined;
  if (place === "device" && target && upload?.targets.includes(target) && !upload.onDevice?.targets.includes(target))
    return "later";
  return place ?? (storedId ? "server" : undefined);
}

/** The first line of every row: thumbnail, name, facts, controls and the button that removes it. */
export function FileLine({
  name,
  input,
  kind,
  thumbnail,
  results,
  target,
  facts,
  onRemove,
  children,
}: FileLineProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const text = kind ?? input?.upload?.format ?? /\.(\w+)$/.exec(name)?.[1] ?? "";
  const place = useFilewright().client.where !== "server" && input && placeOf(input, target);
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
