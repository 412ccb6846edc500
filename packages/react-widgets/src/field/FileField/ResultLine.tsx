import type { FieldResult } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";
import { Thumbnail } from "../../convert/TaskRow/Thumbnail.tsx";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useFieldStrings } from "../../strings/field.ts";

interface LineProps {
  name: string;
  previewUrl?: string | null;
  facts: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

/** A file's thumbnail, name and size. */
export function Line({ name, previewUrl, facts, children }: LineProps): ReactElement {
  return (
    <div className="fw-file-line">
      <Thumbnail text={/\.(\w+)$/.exec(name)?.[1] ?? ""} url={previewUrl} />
      <div className="fw-grow">
        <p className="fw-name">
          <bdi>{name}</bdi>
        </p>
        <p className="fw-note fw-facts">{facts}</p>
      </div>
      {children}
    </div>
  );
}

/** What will be sent, and what this file has lost. The notes on what every such file loses are left out. */
export function ResultLine({ result, children }: { result: FieldResult; children?: ReactNode }): ReactElement {
  const t = useFieldStrings();
  const { files, warnings } = result;
  const facts = (
    <>
      <bdi>{t.bytes(files.reduce((sum, { size }) => sum + size, 0))}</bdi>
      {files.length > 1 && <span>{t("files", { count: files.length })}</span>}
      <span data-tone="success">{t("field.result")}</span>
    </>
  );
  const losses = new Set(warnings.filter(({ level }) => !level).map(t.warning));
  return (
    <>
      <Line name={files[0]?.name ?? ""} previewUrl={files[0]?.previewUrl} facts={facts}>
        {children}
      </Line>
      {[...losses].map((loss) => (
        <Alert key={loss} tone="warning">
          {loss}
        </Alert>
      ))}
    </>
  );
}
