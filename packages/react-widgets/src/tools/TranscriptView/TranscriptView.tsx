import type { ResultFile } from "@filewright/sdk";
import { Copy } from "lucide-react";
import { type ReactElement, useCallback } from "react";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";

/** The text of a result, with a button that copies it. */
export function TranscriptView({ file }: { file: ResultFile }): ReactElement {
  const { toast } = useFilewright();
  const t = useStrings(TOOL_STRINGS);
  const text = useLoaded(useCallback(async () => (await file.file()).text(), [file]));

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text.data ?? "");
      toast(t("transcript.copied"), "success");
    } catch {
      toast(t("transcript.copyFailed"), "error");
    }
  }

  if (text.error) return <ServerProblem of={text} />;
  if (text.data === undefined) return <Spinner size="small" />;
  if (!text.data.trim()) return <Alert>{t("transcript.empty")}</Alert>;
  return (
    <>
      <textarea
        className="fw-input"
        aria-label={t("transcript.label", { name: file.name })}
        dir="auto"
        rows={8}
        readOnly
        value={text.data}
      />
      <div>
        <Button size="small" icon={Copy} onClick={copy}>
          {t("transcript.copy")}
        </Button>
      </div>
    </>
  );
}
