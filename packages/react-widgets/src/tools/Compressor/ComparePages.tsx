import type { FilePreview, ResultFile } from "@filewright/sdk";
import { ChevronLeft, ChevronRight, ZoomIn } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import type { Loaded } from "../../hooks/useLoaded.ts";
import { idOrContent, usePreview } from "../../preview/Preview/usePreview.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { BeforeAfter } from "./BeforeAfter.tsx";

/** About 200 dpi on A4, which shows what the middle level takes from a picture. */
const PAGE_PIXELS = 1600;

function usePageUrl(preview: FilePreview | undefined, page: number): Loaded<string> {
  const [outcome, setOutcome] = useState<{ data?: string; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `attempt` changes in order to load it again
  useEffect(() => {
    if (preview?.kind !== "pages") return;
    const control = new AbortController();
    const { signal } = control;
    preview.pageUrl(page, { width: PAGE_PIXELS, signal }).then(
      (data) => signal.aborted || setOutcome({ data }),
      (error: unknown) => signal.aborted || setOutcome({ error }),
    );
    return () => {
      control.abort();
      setOutcome({});
    };
  }, [preview, page, attempt]);
  return { ...outcome, loading: !outcome.data, reload: () => setAttempt(attempt + 1) };
}

interface ComparePagesProps {
  /** The PDF, or its upload's id. */
  before: Blob | string;
  after: ResultFile;
  password?: string;
}

/** A PDF before and after, one page at a time. */
export function ComparePages({ before, after, password }: ComparePagesProps): ReactNode {
  const t = useStrings(TOOL_STRINGS);
  const [page, setPage] = useState(1);
  const [isEnlarged, setEnlarged] = useState(false);
  const [original, result] = [usePreview(before, password), usePreview(idOrContent(after), password)];
  const [beforeUrl, afterUrl] = [usePageUrl(original.data, page), usePageUrl(result.data, page)];
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The divider starts in the middle.
    const element = frame.current;
    if (element && isEnlarged) element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2;
  }, [isEnlarged]);
  const failed = [original, result].find(({ error }) => error);
  if (failed) return <ServerProblem of={failed} />;
  if (result.data?.kind !== "pages") return result.loading && <Spinner size="small" />;

  const { pages } = result.data;
  const turnTo = (wanted: number) => ({
    size: "small" as const,
    "aria-disabled": !pages[wanted - 1],
    onClick: () => pages[wanted - 1] && setPage(wanted),
  });
  return (
    <>
      <div className="fw-cluster fw-compare-bar">
        {pages.length > 1 && (
          <>
            <Button icon={ChevronLeft} label={t("compress.previous")} {...turnTo(page - 1)} />
            <span className="fw-note" aria-live="polite">
              {t("compress.page", { page, pages: pages.length })}
            </span>
            <Button icon={ChevronRight} label={t("compress.next")} {...turnTo(page + 1)} />
          </>
        )}
        <Button size="small" icon={ZoomIn} aria-pressed={isEnlarged} onClick={() => setEnlarged(!isEnlarged)}>
          {t("compress.enlarge")}
        </Button>
      </div>
      <ServerProblem of={beforeUrl.error ? beforeUrl : afterUrl} />
      <div ref={frame} className="fw-compare-window" dir="ltr" data-enlarged={isEnlarged || undefined}>
        <BeforeAfter before={beforeUrl.data} after={afterUrl.data} page={pages[page - 1]} />
      </div>
    </>
  );
}
