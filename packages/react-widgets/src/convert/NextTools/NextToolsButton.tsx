import type { ResultFile } from "@filewright/sdk";
import { type ReactNode, useContext, useState } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { icon } from "../../primitives/icons.tsx";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { ServerProblem } from "../Workbench/ServerProblem.tsx";
import { SlotsContext } from "../Workbench/slots.ts";

const Onward = icon("M4 4v7a4 4 0 0 0 4 4h12m-5-5 5 5-5 5");

const loadChoices = (): Promise<typeof import("./NextTools.tsx")> => import("./NextTools.tsx");

function LazyChoices({ files }: { files: ResultFile[] }): ReactNode {
  const module = useLoaded(loadChoices);
  return module.data ? <module.data.NextTools files={files} /> : <ServerProblem of={module} />;
}

/** Opens the tools that a row's results can go on to. Nothing is loaded or inspected before that. */
export function NextToolsButton({ name, files }: { name: string; files: ResultFile[] }): ReactNode {
  const t = useStrings(ROW_STRINGS);
  const [open, setOpen] = useState(false);
  if (!useContext(SlotsContext).nextTools || !files[0]) return null;
  return (
    <>
      <div>
        <Button
          size="small"
          icon={Onward}
          aria-label={`${t("row.next")}: ${name}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {t("row.next")}
        </Button>
      </div>
      {open && <LazyChoices key={files[0].id} files={files} />}
    </>
  );
}
