import { Scissors } from "lucide-react";
import { type ReactElement, useCallback, useMemo, useState } from "react";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Sheet } from "../../primitives/Sheet.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { type Cursor, type GridPage, PageGrid, type Tile } from "../PageGrid/PageGrid.tsx";
import { type PdfEditorProps, usePdfFrame } from "../PdfTool/frame.ts";
import { PdfEditor } from "../PdfTool/PdfEditor.tsx";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";
import { pagesOf } from "../pageRanges.ts";
import { useUndo } from "../useUndo.ts";
import { PartList } from "./PartList.tsx";
import css from "./PdfSplitter.css?inline";
import { SplitControls } from "./SplitControls.tsx";
import { cutsOf, planSplit, settingsOf } from "./splitPlan.ts";

function SplitEditor({ document, options }: PdfEditorProps): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const core = useStrings(CORE_STRINGS);
  const { announce } = usePdfFrame();
  const history = useUndo(() => settingsOf(options));
  const [cursor, setCursor] = useState<Cursor>({ index: 0, stays: true });
  const count = document.preview.pages.length;
  const pages = useMemo(
    () => document.preview.pages.map((_, index) => ({ key: `${index}`, document, page: index + 1 })),
    [document],
  );
  const isByBookmarks = history.value.mode === "bookmarks";
  const chapters = useLoaded(
    useCallback(async () => (isByBookmarks ? document.preview.chapters?.() : undefined), [isByBookmarks, document]),
  );
  const plan = useMemo(
    () => planSplit(history.value, document, chapters.data),
    [history.value, document, chapters.data],
  );
  const { parts, problem, estimate } = plan;
  const cuts = cutsOf(parts, count);
  /** The number of each page's part. Ranges may overlap, and then the first counts. */
  const partOf = new Map(
    parts.flatMap((part, index) => pagesOf(part).map((page) => [page, index + 1] as const)).reverse(),
  );

  /** In any mode, this goes on from the cuts that are shown. */
  function toggleCut(index: number): void {
    const page = index + 1;
    if (page === count) return;
    const next = cuts.includes(page) ? cuts.filter((cut) => cut !== page) : [...cuts, page].sort((a, b) => a - b);
    history.set({ ...history.value, mode: "cuts", cuts: next });
    announce(core("files", { count: next.length + 1 }));
  }

  function tile({ page }: GridPage): Tile {
    const number = partOf.get(page);
    const note = number ? t("splitter.part", { number }) : parts.length > 0 && t("splitter.unused");
    return {
      label: [t("grid.page", { page, name: document.name }), note].filter(Boolean).join(", "),
      selected: cuts.includes(page),
      look: number ? (number % 2 ? "odd" : "even") : note ? "unused" : undefined,
      content: (
        <>
          <div className="fw-tile-caption">
            {page.toLocaleString(t.locale)}
            {note && <span className="fw-tile-note">· {note}</span>}
          </div>
          {page < count && (
            <span className="fw-cut">
              <Scissors className="fw-icon" />
            </span>
          )}
        </>
      ),
    };
  }

  const blocked = problem && t(problem === "badRanges" ? "grid.badRanges" : `splitter.${problem}`, { last: count });
  const guess = estimate && t("splitter.estimate", { count: estimate });
  const facts = [
    guess,
    parts.length && core("files", { count: parts.length }),
    parts.length && partOf.size < count && t("splitter.leftOut", { count: count - partOf.size }),
  ];
  const error = problem?.startsWith("bad") ? blocked : undefined;
  return (
    <PdfEditor
      job={() => ({ options: plan.options })}
      draft={plan.options}
      toolbar={<SplitControls history={history} error={error} />}
      startText={t("splitter.start")}
      summary={facts.filter(Boolean).join(" · ")}
      panel={
        <>
          <PartList parts={parts} onGoTo={(page) => setCursor({ index: page - 1 })} />
          {isByBookmarks && chapters.loading && <Spinner size="small" />}
          <ServerProblem of={chapters} />
          {!parts.length && <p className="fw-note">{blocked ?? guess}</p>}
        </>
      }
      {...{ history, blocked }}
    >
      <Sheet css={css} />
      <div className="fw-stack fw-splitter">
        <PageGrid help={t("splitter.keys")} onCursor={setCursor} onPress={toggleCut} {...{ pages, tile, cursor }} />
      </div>
    </PdfEditor>
  );
}

/** Splits a PDF at cuts between its pages, or by ranges, a number of pages, bookmarks or size. */
export function PdfSplitter(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="split" editor={SplitEditor} />;
}
