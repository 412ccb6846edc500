import type { TaskList, TaskState } from "@filewright/sdk";
import { Columns2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { BatchTool, type BatchToolProps, type RowParts } from "../BatchTool/BatchTool.tsx";
import { ComparePages } from "./ComparePages.tsx";
import { ComparePictures } from "./ComparePictures.tsx";
import css from "./Compressor.css?inline";
import { SizeTargets } from "./SizeTargets.tsx";

const ACCEPTED = ["pdf", "jpeg", "png", "webp", "avif", "gif", "apng", "video", "audio", "docx", "pptx", "xlsx"];

interface ComparisonProps {
  state: TaskState;
  /** The upload outlives its job. */
  keepsInput: boolean;
  isOnlyRow: boolean;
}

function Comparison({ state, keepsInput, isOnlyRow }: ComparisonProps): ReactNode {
  const t = useStrings(TOOL_STRINGS);
  const { file, upload } = state.inputs[0] ?? {};
  const [after] = state.files;
  const isPdf = upload?.format === "pdf";
  const stored = keepsInput ? upload?.id : undefined;
  const before = isPdf ? (stored ?? file) : (file ?? stored);
  // Showing a PDF that the server no longer has means uploading it again, so the user must ask for that.
  const [open, setOpen] = useState(isOnlyRow && (keepsInput || !isPdf));
  if (!before || !after || !(isPdf || upload?.detectedType.startsWith("image/"))) return null;
  const password = state.options.password as string | undefined;
  return (
    <>
      <div>
        <Sheet css={css} />
        <Button size="small" icon={Columns2} aria-expanded={open} onClick={() => setOpen(!open)}>
          {t("compress.compare")}
        </Button>
      </div>
      {open && isPdf && <ComparePages key={`${upload.id} ${after.id}`} {...{ before, after, password }} />}
      {open && !isPdf && <ComparePictures {...{ before, after }} />}
    </>
  );
}

function OptionsWithTargets({ list, children }: { list: TaskList; children: ReactNode }): ReactElement {
  return (
    <>
      <Sheet css={css} />
      {children}
      <SizeTargets list={list} />
    </>
  );
}

/** Makes PDFs, pictures, video, sound and Office files smaller. It shows the saving, and pages and pictures before and after. */
export function Compressor({ accept = ACCEPTED, ...props }: BatchToolProps): ReactElement {
  useFilewright("<Compressor>");
  const t = useStrings(TOOL_STRINGS);
  const keepsInput = props.keepInputs ?? props.storageKey !== false;

  const parts: RowParts = (state, { summary }) => {
    const [size, result] = [state.inputs[0]?.size, state.files[0]];
    if (!size || !result) return {};
    const saving = 1 - result.size / size;
    // Rounded down, so that no file is shown as 100% smaller.
    const shown = saving < 0.01 ? saving : Math.floor(saving * 100) / 100;
    const percent = shown.toLocaleString(t.locale, { style: "percent", maximumSignificantDigits: 2 });
    return {
      facts:
        saving > 0 ? <strong data-tone="success">{t("compress.saved", { percent })}</strong> : t("compress.unchanged"),
      children: saving > 0 && <Comparison {...{ state, keepsInput }} isOnlyRow={summary.total === 1} />,
    };
  };

  return <BatchTool otherFiles="convert" {...props} {...{ accept, parts }} form={OptionsWithTargets} tool="compress" />;
}
