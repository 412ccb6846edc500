import type { ResultFile } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { Button } from "../primitives/Button/Button.tsx";
import { Modal } from "../primitives/Modal/Modal.tsx";
import { PREVIEW_STRINGS } from "../strings/preview.ts";
import { useStrings } from "../strings/useStrings.ts";
import { Preview } from "./Preview/Preview.tsx";

export interface PreviewDialogProps {
  files: ResultFile[];
  open: boolean;
  onClose(): void;
}

/** Shows a job's results, one at a time. */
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
      <Preview file={file} />
    </Modal>
  );
}
