import type { Drive, ResultFile } from "@filewright/sdk";
import { CloudUpload } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Progress } from "../../primitives/Progress/Progress.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CLOUD_STRINGS } from "../../strings/cloud.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { DRIVE_NAMES, DRIVES, describeFailure } from "../drives.ts";
import { ignoreDoubleClick } from "../ignoreDoubleClick.ts";
import { SignInNotice } from "../SignInNotice.tsx";
import { useAttempt } from "../useAttempt.ts";

export interface CloudExportProps {
  /** A result's files. Several are exported as one ZIP. */
  files: ResultFile[];
  /** @default those that are set up */
  drives?: readonly Drive[];
  onExported?: (drive: Drive) => void;
  className?: string;
}

/** A button for each cloud drive, which saves a result there. */
export function CloudExport({ files, drives, onExported, className }: CloudExportProps): ReactElement {
  const { client, toast, track } = useFilewright("<CloudExport>");
  const t = useStrings(CLOUD_STRINGS);
  const core = useStrings(CORE_STRINGS);
  const attempt = useAttempt();
  const [target, setTarget] = useState<Drive | null>(null);
  const [progress, setProgress] = useState(0);
  const [signingIn, setSigningIn] = useState(false);
  const [advice, setAdvice] = useState<string>();
  // Loaded in advance, because a sign-in window may open only just after a click.
  const loaded = useLoaded(client.cloud).data;
  const offered = drives ?? DRIVES.filter((drive) => loaded?.canExport(drive));

  async function exportTo(drive: Drive): Promise<void> {
    const signal = attempt.begin();
    track({ name: "button_click", category: "export", label: drive });
    setTarget(drive);
    setProgress(0);
    setSigningIn(false);
    setAdvice(undefined);
    const onSignIn = (waiting: boolean): void => void (signal.aborted || setSigningIn(waiting));
    try {
      const cloud = await client.cloud();
      await cloud.export(drive, files, { signal, onSignIn, onProgress: setProgress });
      toast(t("cloud.exported", { name: DRIVE_NAMES[drive] }), "success");
      onExported?.(drive);
    } catch (error) {
      if (signal.aborted) return;
      const failure = describeFailure(t, "export", drive, error);
      if (failure.toast) toast(...failure.toast);
      setAdvice(failure.advice);
    }
    setTarget(null);
  }

  function cancel(): void {
    attempt.abort();
    setTarget(null);
    toast(t("cloud.export.cancelled"), "info");
  }

  return (
    <div
      {...useRootProps("fw-stack", className)}
      hidden={!offered.length || client.where === "device"}
      onClickCapture={ignoreDoubleClick}
    >
      <div className="fw-cluster">
        {offered.map((drive) => (
          <Button
            key={drive}
            size="small"
            icon={CloudUpload}
            label={target === drive ? undefined : t("cloud.exportTo", { name: DRIVE_NAMES[drive] })}
            busy={target === drive}
            disabled={target !== null || files.length === 0}
            onClick={() => exportTo(drive)}
          >
            {target === drive ? t("cloud.exporting") : DRIVE_NAMES[drive]}
          </Button>
        ))}
        {target && !signingIn && (
          <Button variant="ghost" size="small" onClick={cancel}>
            {core("cancel")}
          </Button>
        )}
      </div>
      {target && signingIn && <SignInNotice drive={target} onRestart={() => exportTo(target)} onCancel={cancel} />}
      {target && !signingIn && <Progress value={progress || null} label={t("cloud.exporting")} />}
      {advice && <Alert tone="warning">{advice}</Alert>}
    </div>
  );
}
