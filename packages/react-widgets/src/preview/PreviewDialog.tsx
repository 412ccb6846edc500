import type { ResultFile } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { ServerProblem } from "../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../hooks/useLoaded.ts";
import { Button } from "../primitives/Button/Button.tsx";
import { Modal } from "../primitives/Modal/Modal.tsx";
import { PREVIEW_STRINGS } from "../strings/preview.ts";
import { useStrings } from "../strings/useStrings.ts";

const loadPreview = (): Promise<typeof import("./Preview/Preview.tsx")> => import("./Preview/Preview.tsx");

function LazyPreview({ file }: { file?: ResultFile }): ReactElement {
  const module = useLoaded(loadPreview);
  return module.data ? <module.data.Preview file={file} /> : <ServerProblem of={module} />;
}

interface PreviewDialogProps {
  files: ResultFile[];
  open: boolean;
  onClose(): void;
}

/** Shows a job's results, one at a time. The viewer's code loads when it first opens. */
export function PreviewDialog({ files, open, onClose }: PreviewDialogProps): ReactElement {
  const t = useStrings(PREVIEW_STRINGS);
  const [position, setPosition] = useState(0);
  const index = position % files.length;
  const file = files[index];
  return (
    <Modal open={open} title={<bdi className="fw-name">{file?.name}</bdi>} className="fw-wide" onClose={onClose}>
      {files.length > 1 && (
        <div className="fw-cluster">
          <Button size="small" onClick={() => setPosition(index + files.length - 1)}>
            {t("preview.previous")}
          </Button>
          <Button size="small" onClick={() => setPosition(index + 1)}>
            {t("preview.next")}
          </Button>
          <span className="fw-note" aria-live="polite">
            {(index + 1).toLocaleString(t.locale)} {t("preview.ofPages", { count: files.length })}
          </span>
        </div>
      )}
      <LazyPreview file={file} />
    </Modal>
  );
}
