import { acceptsFileName, type ResultFile } from "@filewright/sdk";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { ServerProblem } from "../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../hooks/useLoaded.ts";
import { Button } from "../primitives/Button/Button.tsx";
import { icon } from "../primitives/icons.tsx";
import { Modal } from "../primitives/Modal/Modal.tsx";
import { useFilewright } from "../provider/useFilewright.ts";
import { ROW_STRINGS } from "../strings/rows.ts";
import { useStrings } from "../strings/useStrings.ts";

const Eye = icon("M2 12q4-7 10-7t10 7q-4 7-10 7t-10-7M9 12a3 3 0 0 0 6 0a3 3 0 0 0-6 0");

const GROUPS_WITHOUT_LOOK = ["archives", "fonts", "subtitles"];

const loadGallery = (): Promise<typeof import("./Gallery.tsx")> => import("./Gallery.tsx");

/** The viewer's code loads when a dialog first opens. */
function LazyGallery({ files }: { files: ResultFile[] }): ReactNode {
  const module = useLoaded(loadGallery);
  return module.data ? <module.data.Gallery files={files} /> : <ServerProblem of={module} />;
}

/** Offers those of a row's results that have a look. */
export function PreviewButton({ name, files }: { name: string; files: ResultFile[] }): ReactNode {
  const { client } = useFilewright();
  const t = useStrings(ROW_STRINGS);
  const formats = useLoaded(useCallback(() => client.formats({ accept: GROUPS_WITHOUT_LOOK.join() }), [client])).data;
  // Undefined until the first click, so that a long list has no dialog in each row.
  const [open, setOpen] = useState<boolean>();
  // A file has a look if its extension is known, and is of none of those groups.
  const showable = useMemo(
    () =>
      files.filter(
        (file) =>
          (file.previewUrl || file.loadThumbnail) &&
          formats &&
          !acceptsFileName(formats, GROUPS_WITHOUT_LOOK, file.name),
      ),
    [files, formats],
  );

  return (
    showable.length > 0 && (
      <>
        <Button icon={Eye} label={t("row.preview", { name })} aria-haspopup="dialog" onClick={() => setOpen(true)} />
        {open !== undefined && (
          <Modal
            open={open}
            title={<bdi className="fw-name">{files.length > 1 ? name : files[0]?.name}</bdi>}
            className="fw-wide"
            onClose={() => setOpen(false)}
          >
            <LazyGallery files={showable} />
          </Modal>
        )}
      </>
    )
  );
}
