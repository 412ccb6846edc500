import { askBeforeLeaving, type OptionValues } from "@filewright/sdk";
import { Redo2, Undo2 } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from "react";
import { optionsAreValid } from "../../convert/Workbench/optionsAreValid.ts";
import { useBeforePaint } from "../../hooks/useBeforePaint.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { PDF_STRINGS } from "../../strings/pdf.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { letterOf } from "../letterOf.ts";
import type { UndoControls } from "../useUndo.ts";
import { type PdfJob, usePdfFrame } from "./frame.ts";

interface PdfEditorLayout {
  /** Called when the main button is pressed, if every `.fw-input` is valid. */
  job(): PdfJob | Promise<PdfJob>;
  /** The options so far. The editor gets them back after a reload, or a link and Back. */
  draft?: OptionValues;
  /** The editor holds work that a reload would lose, so the browser asks before it leaves the page. */
  hasUnsavedWork?: boolean;
  startText: string;
  /** What the user must do before a job can start. It is shown in place of `summary`. */
  blocked?: string | false;
  /** A few words beside the main button, such as "3 areas". */
  summary?: ReactNode;
  /** Adds the buttons and keys for undo and redo. */
  history?: UndoControls;
  /** Buttons above the pages. */
  toolbar?: ReactNode;
  /** Settings beside the pages. In a narrow widget they are below, or with `panelFirst` above. */
  panel?: ReactNode;
  panelFirst?: boolean;
  /** The pages. */
  children: ReactNode;
}

/** These have an undo of their own. */
const TEXT_FIELDS = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=color])";

/** The layout of a PDF widget's editor, with its main button. */
export function PdfEditor(props: PdfEditorLayout): ReactElement {
  const { job, startText, summary, history, toolbar, panelFirst, children } = props;
  const { track, toast } = useFilewright();
  const t = useStrings(PDF_STRINGS);
  const frame = usePdfFrame();
  const work = useRef<HTMLDivElement>(null);
  const [isPreparing, setPreparing] = useState(false);
  const isLocked = frame.isLocked || isPreparing;
  const blocked = frame.blocked ?? props.blocked;

  // React 18 does not know this attribute.
  useBeforePaint(() => void work.current?.toggleAttribute("inert", frame.isLocked), [frame.isLocked]);

  const draft = JSON.stringify(props.draft);
  const remembered = useRef(draft);
  useEffect(() => {
    if (draft === remembered.current || frame.isDone) return;
    remembered.current = draft;
    frame.remember(props.draft ?? {});
  });

  const mustAsk = props.hasUnsavedWork && !frame.isDone;
  useEffect(() => (mustAsk ? askBeforeLeaving() : undefined), [mustAsk]);

  async function start({ currentTarget }: MouseEvent): Promise<void> {
    if (isLocked || !optionsAreValid(currentTarget)) return;
    if (blocked) return frame.announce(blocked);
    track({ name: "button_click", category: frame.tool });
    setPreparing(true);
    try {
      frame.start(await job());
    } catch (error) {
      toast(t.error(error), "error");
    }
    setPreparing(false);
  }

  function travel(way: "undo" | "redo"): void {
    if (!history?.[way === "undo" ? "canUndo" : "canRedo"]) return;
    history[way]();
    frame.announce(t(`pdf.${way}ne`));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = letterOf(event);
    if (!history || isLocked || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    if ((key !== "z" && key !== "y") || (event.target as Element).matches(TEXT_FIELDS)) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  const panel = props.panel && <div className="fw-stack fw-pdf-panel">{props.panel}</div>;
  return (
    <div className="fw-stack fw-pdf-editor" hidden={frame.isDone} {...{ tabIndex: -1, onKeyDown }}>
      <div ref={work} className="fw-pdf-work">
        {panelFirst && panel}
        <div className="fw-stack fw-pdf-main">
          {(toolbar || history) && (
            <div className="fw-cluster fw-pdf-toolbar">
              {toolbar}
              {history && (
                <div className="fw-pdf-history">
                  <Button
                    variant="ghost"
                    icon={Undo2}
                    label={t("pdf.undo")}
                    aria-disabled={!history.canUndo}
                    onClick={() => travel("undo")}
                  />
                  <Button
                    variant="ghost"
                    icon={Redo2}
                    label={t("pdf.redo")}
                    aria-disabled={!history.canRedo}
                    onClick={() => travel("redo")}
                  />
                </div>
              )}
            </div>
          )}
          {children}
        </div>
        {!panelFirst && panel}
      </div>
      <div className="fw-dock">
        {frame.outcome}
        <div className="fw-pdf-footer">
          <p className="fw-note fw-grow">{blocked || summary}</p>
          <Button className="fw-start" variant="primary" aria-disabled={isLocked || Boolean(blocked)} onClick={start}>
            {startText}
          </Button>
        </div>
      </div>
    </div>
  );
}
