import type { ResultFile, TaskInput } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { X } from "../../primitives/icons.tsx";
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
  /** The small line under the name. */
  facts: ReactNode;
  onRemove?: () => void;
  /** Controls, which move under the name in a narrow container. */
  children?: ReactNode;
}

/** The first line of every row: thumbnail, name, facts, controls and the button that removes it. */
export function FileLine({
  name,
  input,
  kind,
  thumbnail,
  results,
  facts,
  onRemove,
  children,
}: FileLineProps): ReactElement {
  const t = useStrings(ROW_STRINGS);
  const text = kind ?? input?.upload?.format ?? /\.(\w+)$/.exec(name)?.[1] ?? "";
  return (
    <div className="fw-line">
      {thumbnail || (
        <Thumbnail text={text} url={(results ? results[0] : input?.upload)?.previewUrl} isFallback={Boolean(results)} />
      )}
      <div className="fw-grow">
        <p className="fw-name">
          <bdi>{name}</bdi>
        </p>
        <p className="fw-note fw-facts">{facts}</p>
      </div>
      <div className="fw-cluster fw-controls">{children}</div>
      <Button variant="ghost" icon={X} label={t("row.remove", { name })} disabled={!onRemove} onClick={onRemove} />
    </div>
  );
}
