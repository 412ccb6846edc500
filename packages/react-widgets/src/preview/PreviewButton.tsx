import { formatsByFileName, type ResultFile } from "@filewright/sdk";
import { type ComponentType, type ReactNode, useMemo, useState } from "react";
import { useFormats } from "../hooks/useFormats.ts";
import { Button } from "../primitives/Button/Button.tsx";
import { icon } from "../primitives/icons.tsx";
import { useFilewright } from "../provider/useFilewright.ts";
import { PREVIEW_STRINGS } from "../strings/preview.ts";
import { useStrings } from "../strings/useStrings.ts";
import type { PreviewDialogProps } from "./PreviewDialog.tsx";

const Eye = icon("M2 12q4-7 10-7t10 7q-4 7-10 7t-10-7M9 12a3 3 0 0 0 6 0a3 3 0 0 0-6 0");

const GROUPS_WITHOUT_LOOK = ["archives", "fonts", "subtitles"];

/** Offers those of a row's results that have a look. The viewer's code loads at the first click. */
export function PreviewButton({ name, files }: { name: string; files: ResultFile[] }): ReactNode {
  const { toast } = useFilewright();
  const t = useStrings(PREVIEW_STRINGS);
  const formats = useFormats().data?.formats;
  const [Dialog, setDialog] = useState<ComponentType<PreviewDialogProps>>();
  const [open, setOpen] = useState(false);
  const showable = useMemo(
    () =>
      files.filter((file) => {
        const [format] = formatsByFileName(formats ?? [], file.name);
        return file.previewUrl && format && !GROUPS_WITHOUT_LOOK.includes(format.group);
      }),
    [files, formats],
  );

  async function show(): Promise<void> {
    const { PreviewDialog } = await import("./PreviewDialog.tsx");
    setDialog(() => PreviewDialog);
    setOpen(true);
  }

  return (
    showable.length > 0 && (
      <>
        <Button
          icon={Eye}
          label={t("preview.open", { name })}
          aria-haspopup="dialog"
          onClick={() => show().catch((error: unknown) => toast(t.error(error), "error"))}
        />
        {Dialog && <Dialog files={showable} open={open} onClose={() => setOpen(false)} />}
      </>
    )
  );
}
