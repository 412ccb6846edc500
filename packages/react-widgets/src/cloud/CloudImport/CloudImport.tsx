import type { Cloud, CloudRequest, Drive, DriveItem, Source } from "@filewright/sdk";
import { CloudDownload } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLatest } from "../../hooks/useLatest.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Modal } from "../../primitives/Modal/Modal.tsx";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CLOUD_STRINGS } from "../../strings/cloud.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { DRIVE_NAMES, DRIVES, describeFailure, preloadProps } from "../drives.ts";
import { ignoreDoubleClick } from "../ignoreDoubleClick.ts";
import { SignInNotice } from "../SignInNotice.tsx";
import { useAttempt } from "../useAttempt.ts";
import { DemoDrive } from "./DemoDrive.tsx";
import { ItemList } from "./ItemList.tsx";

export interface CloudImportProps {
  /** Gets the files. Inside a tool, pass on the `add` of `renderSources`. */
  onAdd: (sources: Source[]) => void;
  /** @default all three */
  drives?: readonly Drive[];
  className?: string;
}

interface View {
  drive: Drive;
  /** The folders entered so far, and what is in the last. Without them the view is the demo. */
  listing?: { trail: DriveItem[]; items: DriveItem[] };
}

/** Not in the style sheet, which every page with a converter loads. */
const OWN_LINE = { width: "100%", textAlign: "start" } as const;

const Ring = (): ReactElement => <span className="fw-ring" />;

/** A button for each cloud drive, which picks files there. A drive that is not set up shows a demo. */
export function CloudImport({ onAdd, drives = DRIVES, className }: CloudImportProps): ReactElement {
  const { client, toast, track } = useFilewright("<CloudImport>");
  const t = useStrings(CLOUD_STRINGS);
  const latestOnAdd = useLatest(onAdd);
  const attempt = useAttempt();
  const [view, setView] = useState<View | null>(null);
  const [busy, setBusy] = useState<Drive | null>(null);
  const [signIn, setSignIn] = useState<{ drive: Drive; onRestart: () => void } | null>(null);
  const [advice, setAdvice] = useState<string>();

  async function step(drive: Drive, work: (cloud: Cloud, request: CloudRequest) => Promise<void>): Promise<void> {
    const signal = attempt.begin();
    setBusy(drive);
    setSignIn(null);
    setAdvice(undefined);
    function onSignIn(waiting: boolean): void {
      if (!signal.aborted) setSignIn(waiting ? { drive, onRestart: () => step(drive, work) } : null);
    }
    try {
      await work(await client.cloud(), { signal, onSignIn });
    } catch (error) {
      if (signal.aborted) return;
      const failure = describeFailure(t, "import", drive, error);
      if (failure.toast) toast(...failure.toast);
      setAdvice(failure.advice);
    }
    if (!signal.aborted) setBusy(null);
  }

  async function take(drive: Drive, items: DriveItem[], cloud: Cloud, request: CloudRequest): Promise<void> {
    if (!items.length) return;
    latestOnAdd.current(await Promise.all(items.map((item) => cloud.import(drive, item, request))));
    setView(null);
    toast(t("cloud.imported", { name: DRIVE_NAMES[drive] }), "success");
  }

  const enter = (drive: Drive, trail: DriveItem[]): Promise<void> =>
    step(drive, async (cloud, request) => {
      if (!cloud.canImport(drive)) return setView({ drive });
      const items = await cloud.browse(drive, trail.at(-1), request);
      // Google shows a picker of its own, so these are already chosen.
      if (drive === "gdrive") return take(drive, items, cloud, request);
      setView({ drive, listing: { trail, items } });
    });

  function close(): void {
    attempt.abort();
    setBusy(null);
    setSignIn(null);
    setView(null);
  }

  function cancel(): void {
    close();
    toast(t("cloud.import.cancelled"), "info");
  }

  const notice = signIn && <SignInNotice {...signIn} onCancel={cancel} />;
  const message = advice ? <Alert tone="warning">{advice}</Alert> : !view && notice;

  function renderView({ drive, listing }: View): ReactElement {
    if (notice) return notice;
    if (busy) return <Spinner />;
    if (!listing) {
      const addSample = (file: File): void => {
        onAdd([file]);
        close();
      };
      return <DemoDrive name={DRIVE_NAMES[drive]} onFile={addSample} />;
    }
    const { trail, items } = listing;
    const choose = (item: DriveItem): Promise<void> =>
      item.folder ? enter(drive, [...trail, item]) : step(drive, (...context) => take(drive, [item], ...context));
    return (
      <>
        {trail.length > 0 && (
          <div className="fw-cluster">
            <Button size="small" onClick={() => enter(drive, trail.slice(0, -1))}>
              {t("cloud.back")}
            </Button>
            <bdi className="fw-note">{trail.map(({ name }) => name).join(" / ")}</bdi>
          </div>
        )}
        <ItemList items={items} onChoose={choose} />
      </>
    );
  }

  return (
    <div
      {...useRootProps("fw-cluster fw-drives", className)}
      hidden={client.where === "device"}
      {...preloadProps(client)}
      onClickCapture={ignoreDoubleClick}
    >
      {drives.map((drive) => (
        <Button
          key={drive}
          variant="ghost"
          size="small"
          // Not `busy`: a disabled button would lose the focus that the dialog has to give back.
          icon={busy === drive ? Ring : CloudDownload}
          label={t("cloud.importFrom", { name: DRIVE_NAMES[drive] })}
          aria-busy={busy === drive}
          onClick={() => {
            track({ name: "button_click", category: "import", label: drive });
            enter(drive, []);
          }}
        >
          {DRIVE_NAMES[drive]}
        </Button>
      ))}
      {message && <div style={OWN_LINE}>{message}</div>}
      <Modal
        open={view !== null}
        title={view && t("cloud.importFrom", { name: DRIVE_NAMES[view.drive] })}
        onClose={close}
      >
        {view && renderView(view)}
      </Modal>
    </div>
  );
}
