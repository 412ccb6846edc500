import type { ResultFile } from "@filewright/sdk";
import { type ReactElement, useCallback, useContext, useEffect, useMemo, useRef, useState } from "react";
import { useLatest } from "../../hooks/useLatest.ts";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { NEXT_STRINGS } from "../../strings/next.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { ServerProblem } from "../Workbench/ServerProblem.tsx";
import { type NextTool, SlotsContext } from "../Workbench/slots.ts";
import { describeResults, handOver, isOffered } from "./offers.ts";

/** More files than this go on only one at a time. */
const MAX_FILES = 100;
const ALL = "all";

/** The host's tools that take these results. Of several results, the user sends one or all. */
export function NextTools({ files }: { files: ResultFile[] }): ReactElement {
  const { client, track } = useFilewright();
  const t = useStrings(NEXT_STRINGS);
  const { nextTools = [] } = useContext(SlotsContext);
  const latest = useLatest(nextTools);
  const hasAll = files.length <= MAX_FILES;
  const [which, setWhich] = useState(hasAll ? ALL : "0");
  const [sending, setSending] = useState<NextTool>();
  const [error, setError] = useState<unknown>();
  const chosen = useMemo(() => (which === ALL ? files : files.slice(Number(which), Number(which) + 1)), [files, which]);
  const loaded = useLoaded(
    useCallback(() => {
      const given = latest.current;
      return Promise.all([typeof given === "function" ? given() : given, describeResults(client, chosen)]);
    }, [client, chosen, latest]),
  );
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  async function send(next: NextTool): Promise<void> {
    if (sending) return;
    track({ name: "button_click", category: "next_tool", label: next.tool });
    setSending(next);
    setError(undefined);
    try {
      const handed = await handOver(client, chosen);
      // A user who has moved on meanwhile must not be taken to another page.
      if (isShown.current) next.onSelect(handed);
    } catch (cause) {
      setError(cause);
    }
    setSending(undefined);
  }

  const [loadedTools = [], kinds] = loaded.data ?? [];
  const offers = (typeof nextTools === "function" ? loadedTools : nextTools).filter(
    (next) => (next.multiple !== false || chosen.length === 1) && kinds?.every((kind) => isOffered(next, kind)),
  );
  return (
    <>
      {files.length > 1 && (
        <Field label={t("next.which")}>
          {(control) => (
            <Select {...control} form="" value={which} onChange={(event) => setWhich(event.currentTarget.value)}>
              {hasAll && <option value={ALL}>{t("next.all")}</option>}
              {files.map(({ id, name }, index) => (
                <option key={id} value={index}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
      <div className="fw-cluster" aria-live="polite">
        {offers.map((next) => (
          <Button key={next.label} size="small" aria-disabled={Boolean(sending)} onClick={() => send(next)}>
            {next.label}
          </Button>
        ))}
        {(loaded.loading || sending) && <Spinner size="small" />}
        {kinds && offers.length === 0 && <p className="fw-note">{t("next.none")}</p>}
      </div>
      <ServerProblem of={loaded} />
      {Boolean(error) && <Alert tone="error">{t.error(error)}</Alert>}
    </>
  );
}
