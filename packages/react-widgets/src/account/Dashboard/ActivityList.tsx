import type { Activity, JobStatus } from "@filewright/sdk";
import { Download, Trash2 } from "lucide-react";
import { type ReactElement, useCallback, useEffect, useRef, useState } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import type { Tone } from "../../provider/context.ts";
import { useFilewright } from "../../provider/useFilewright.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import type { Messages } from "../../strings/translate.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { ConfirmButton } from "../ConfirmButton.tsx";
import { Pager } from "../table/Pager.tsx";
import { type Column, Table } from "../table/Table.tsx";
import { Time } from "../table/Time.tsx";
import { WhenLoaded } from "../table/WhenLoaded.tsx";
import { useAccount } from "../useAccount.ts";
import { type AccountTranslator, useAccountStrings } from "../useAccountStrings.ts";
import { useAction } from "../useAction.ts";

const REFRESH_MS = 2000;
const TONES: Partial<Record<JobStatus, Tone>> = {
  queued: "info",
  running: "info",
  succeeded: "success",
  failed: "error",
};

const isUnfinished = ({ status }: Activity): boolean => status === "queued" || status === "running";
const toolNameOf = ({ tool }: Activity, t: AccountTranslator): string =>
  t.or(`activity.${tool}`, String((TOOL_STRINGS as Messages)[`activity.${tool}`] ?? tool));
const nameOf = (job: Activity, t: AccountTranslator): string =>
  job.title ?? job.firstOutput?.name ?? toolNameOf(job, t);

export function ActivityList({ pageSize, onJobEnd }: { pageSize: number; onJobEnd: () => void }): ReactElement {
  const account = useAccount("<Dashboard>");
  const t = useAccountStrings();
  const core = useStrings(ROW_STRINGS);
  /** The cursors of the pages that were visited, from the second to the current one. */
  const [cursors, setCursors] = useState<string[]>([]);
  const after = cursors.at(-1);
  const loaded = useLoaded(useCallback(() => account.activity({ after, limit: pageSize }), [account, after, pageSize]));
  const { data, reload } = loaded;

  const wasUnfinished = useRef(false);
  useEffect(() => {
    if (!data) return;
    if (data.entries.length === 0) setCursors((now) => (now.length > 0 ? now.slice(0, -1) : now));
    if (wasUnfinished.current) onJobEnd();
    wasUnfinished.current = data.entries.some(isUnfinished);
    if (!wasUnfinished.current) return;
    const timer = setTimeout(reload, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [data, reload, onJobEnd]);

  const columns: Column<Activity>[] = [
    { title: t("activity.file"), kind: "text", cell: (job) => <JobSummary job={job} /> },
    {
      title: t("activity.status"),
      cell: ({ status }) => <span data-tone={TONES[status]}>{core(`status.${status}`)}</span>,
    },
    { title: t("activity.size"), cell: (job) => <bdi dir="ltr">{sizesOf(job, t)}</bdi> },
    { title: t("credits.title"), cell: ({ credits }) => credits.toLocaleString(t.locale) },
    { title: t("activity.date"), cell: ({ createdAt }) => <Time value={createdAt} /> },
    { title: t("table.actions"), kind: "actions", cell: (job) => <Actions job={job} onChange={reload} /> },
  ];
  return (
    <WhenLoaded loaded={loaded}>
      {({ entries, next }) => (
        <>
          <Table label={t("activity.title")} columns={columns} rows={entries} empty={t("activity.empty")} />
          <Pager
            onPrevious={after ? () => setCursors(cursors.slice(0, -1)) : undefined}
            onNext={next ? () => next !== after && setCursors([...cursors, next]) : undefined}
          />
        </>
      )}
    </WhenLoaded>
  );
}

function sizesOf({ title, onDevice, status, inputBytes, outputBytes }: Activity, t: AccountTranslator): string {
  const sizes = [(title !== null || onDevice) && t.bytes(inputBytes), status === "succeeded" && t.bytes(outputBytes)];
  return sizes.filter(Boolean).join(" → ");
}

function JobSummary({ job }: { job: Activity }): ReactElement {
  const t = useAccountStrings();
  return (
    <>
      <bdi>{nameOf(job, t)}</bdi>
      <p className="fw-note">{[toolNameOf(job, t), job.target?.toUpperCase()].filter(Boolean).join(" · ")}</p>
      {job.error && (
        <p className="fw-note" data-tone="error">
          {t.error(job.error)}
        </p>
      )}
    </>
  );
}

function Actions({ job, onChange }: { job: Activity; onChange: () => void }): ReactElement {
  const { client, track } = useFilewright();
  const t = useAccountStrings();
  const { busy, run } = useAction();
  const name = nameOf(job, t);

  async function download(): Promise<void> {
    const { files } = await client.jobs.get(job.id);
    // The result has expired since the page was loaded.
    if (files.length === 0) return onChange();
    await client.saveAll(files, name);
    track({ name: "file_download", label: job.tool });
  }

  return (
    <div className="fw-cluster fw-actions">
      {job.outputCount > 0 ? (
        <Button
          size="small"
          icon={Download}
          label={t("activity.download", { name })}
          busy={busy}
          onClick={() => run(download)}
        />
      ) : (
        job.status === "succeeded" && (
          <span className="fw-note">{t(job.onDevice ? "activity.onDevice" : "activity.expired")}</span>
        )
      )}
      <ConfirmButton
        size="small"
        variant="ghost"
        icon={Trash2}
        label={t("activity.delete", { name })}
        consequence={t("activity.deleteHelp")}
        confirmText={t("table.delete")}
        onConfirm={() => client.jobs.delete(job.id).then(onChange)}
      />
    </div>
  );
}
