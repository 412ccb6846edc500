import type { FieldResult, Place } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { type Pictured, Thumbnail } from "../../convert/TaskRow/Thumbnail.tsx";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useFieldStrings } from "../../strings/field.ts";

interface FieldLineProps {
  /** The user's file. It is shown until there is a result. */
  source?: { name: string; size: number } & Pictured;
  place?: Place;
  result?: FieldResult | null;
  grip?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

/** The sender never saw a PDF's tags, and cannot keep them. The host still gets the warning in `onResult`. */
const UNSEEN_LOSS = "pdf_tags_lost";

/** A file's thumbnail, name and size, and for a result what it has lost. Notes on what every such file loses are left out. */
export function FieldLine({ source, place, result, grip, children }: FieldLineProps): ReactElement {
  const t = useFieldStrings();
  const files = result?.files ?? (source ? [source] : []);
  const name = files[0]?.name ?? "";
  const losses = new Set(result?.warnings.filter(({ level, code }) => !level && code !== UNSEEN_LOSS).map(t.warning));
  return (
    <>
      <div className="fw-file-line">
        {grip}
        <Thumbnail key={result?.jobId} text={/\.(\w+)$/.exec(name)?.[1] ?? ""} file={files[0]} />
        <div className="fw-grow">
          <p className="fw-name">
            <bdi>{name}</bdi>
          </p>
          <p className="fw-note fw-facts">
            <bdi>{name && t.bytes(files.reduce((sum, { size }) => sum + size, 0))}</bdi>
            {files.length > 1 && <span>{t("files", { count: files.length })}</span>}
            {result && <span data-tone="success">{t("field.result")}</span>}
            {place && <span data-place={place}>{t(`field.${place}`)}</span>}
          </p>
        </div>
        {children}
      </div>
      {[...losses].map((loss) => (
        <Alert key={loss} tone="warning">
          {loss}
        </Alert>
      ))}
    </>
  );
}
