import type { ResultFile } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { Button } from "../primitives/Button/Button.tsx";
import { PREVIEW_STRINGS } from "../strings/preview.ts";
import { useStrings } from "../strings/useStrings.ts";
import { Preview } from "./Preview/Preview.tsx";

/** Shows a job's results, one at a time. */
export function Gallery({ files }: { files: ResultFile[] }): ReactElement {
  const t = useStrings(PREVIEW_STRINGS);
  const [position, setPosition] = useState(0);
  const index = position % files.length;
  const file = files[index];
  return (
    <>
      {files.length > 1 && (
        <div className="fw-cluster">
          <Button size="small" onClick={() => setPosition(index + files.length - 1)}>
            {t("preview.previous")}
          </Button>
          <Button size="small" onClick={() => setPosition(index + 1)}>
            {t("preview.next")}
          </Button>
          <p className="fw-note fw-facts" aria-live="polite">
            <span>
              {(index + 1).toLocaleString(t.locale)} {t("preview.ofPages", { count: files.length })}
            </span>
            <bdi>{file?.name}</bdi>
          </p>
        </div>
      )}
      <Preview file={file} />
    </>
  );
}
