import type { Box } from "@filewright/sdk";
import { PenLine, Search, SquarePlus } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { PageViewer, type PageViewerControls } from "../../preview/PageViewer/PageViewer.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { REDACT_STRINGS } from "../../strings/redact.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { boxAround, boxStyle } from "../overlay/box.ts";
import { DrawLayer } from "../overlay/DrawLayer.tsx";
import { MovableBox } from "../overlay/MovableBox.tsx";
import type { PdfEditorProps } from "../PdfTool/frame.ts";
import { PdfEditor } from "../PdfTool/PdfEditor.tsx";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";
import { useUndo } from "../useUndo.ts";
import { type Area, keyOf, type Match, marksFrom, optionsOf, withKept, withTexts } from "./marks.ts";
import css from "./PdfRedactor.css?inline";
import { TextReview } from "./TextReview.tsx";
import { useSearch } from "./useSearch.ts";

/** Removes words and areas from a PDF. The user reviews each match first. */
export function PdfRedactor(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="redact" editor={RedactEditor} />;
}

function RedactEditor({ document, options }: PdfEditorProps): ReactElement {
  const t = useStrings(REDACT_STRINGS);
  const history = useUndo(() => marksFrom(options));
  const marks = history.value;
  const { outcomeOf, isSearching, retry } = useSearch(document.preview, marks);
  const viewer = useRef<PageViewerControls>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState("");
  const [drawsByTouch, setDrawsByTouch] = useState(false);
  const [shownKey, setShownKey] = useState<string>();
  const [newArea, setNewArea] = useState<number>();
  // A box takes the focus when it is made, and not again when its page scrolls back into view.
  useEffect(() => void (newArea !== undefined && setNewArea(undefined)), [newArea]);

  const kept = useMemo(() => new Set(marks.kept), [marks.kept]);
  const findingsOf = (text: string) => outcomeOf(text)?.findings;
  const matches = marks.texts.flatMap((text) => findingsOf(text)?.matches.map((match) => ({ text, match })) ?? []);
  const places = marks.texts.flatMap(
    (text, index) => findingsOf(text)?.places.map((place) => ({ ...place, text: index })) ?? [],
  );
  const chosen = matches.filter(({ text, match }) => kept.size === 0 || !kept.has(keyOf(text, match))).length;
  const hasUnlisted = marks.texts.some((text) => findingsOf(text)?.isCut ?? true);

  function find(texts: string): void {
    history.set((now) => withTexts(now, texts));
    setTyped("");
  }

  function show(key: string, { page, boxes: [box] }: Match): void {
    setShownKey(key);
    viewer.current?.goTo(page, box && { left: box.left + box.width / 2, top: box.top + box.height / 2 });
  }

  const keep = (keys: string[], isKept: boolean): void => history.set((now) => withKept(now, keys, isKept));

  const changeAreas = (change: (areas: Area[]) => Area[], step?: string): void =>
    history.set((now) => ({ ...now, areas: change(now.areas) }), step);

  function addArea(page: number, box: Box): void {
    const id = Math.max(-1, ...marks.areas.map((area) => area.id)) + 1;
    changeAreas((areas) => [...areas, { ...box, page, id }]);
    setNewArea(id);
  }

  function addAreaInView(): void {
    const middle = viewer.current?.middle();
    if (middle) addArea(middle.page, boxAround(middle, 0.3, 0.05));
  }

  function forget(text: string): void {
    history.set((now) => ({ ...now, texts: now.texts.filter((each) => each !== text) }));
    panel.current?.querySelector("input")?.focus();
  }

  function renderOverlay(page: number): ReactElement {
    const shown = matches.filter(({ match }) => match.boxes.some((box) => box.page === page));
    return (
      <>
        <DrawLayer drawsByTouch={drawsByTouch} onDraw={(box) => addArea(page, box)} />
        {/* The list has the same choices for a keyboard and a screen reader. */}
        <div className="fw-redact-marks" aria-hidden>
          {places.map(
            (place) =>
              place.page === page &&
              place.box && <span key={JSON.stringify(place)} className="fw-redact-place" style={boxStyle(place.box)} />,
          )}
          {shown.flatMap(({ text, match }) => {
            const key = keyOf(text, match);
            const state = { "data-kept": kept.has(key) || undefined, "data-shown": key === shownKey || undefined };
            return match.boxes
              .filter((box) => box.page === page)
              .map((box) => (
                <button
                  key={`${key} ${box.left} ${box.top}`}
                  type="button"
                  tabIndex={-1}
                  className="fw-redact-mark"
                  style={boxStyle(box)}
                  {...state}
                  onPointerDown={(event) => event.preventDefault()}
                  onClick={() => keep([key], !kept.has(key))}
                />
              ));
          })}
        </div>
        {marks.areas.map(
          ({ id, page: own, ...box }, index) =>
            own === page && (
              <MovableBox
                key={id}
                box={box}
                className="fw-redact-area"
                label={t("redact.area", { number: index + 1 })}
                takesFocus={id === newArea}
                onChange={(moved, step) =>
                  changeAreas((areas) => areas.map((area) => (area.id === id ? { ...area, ...moved } : area)), step)
                }
                onRemove={() => changeAreas((areas) => areas.filter((area) => area.id !== id))}
              />
            ),
        )}
      </>
    );
  }

  const newestFirst = [...marks.texts.entries()].reverse();
  const counts = [
    marks.texts.length > 0 && t("redact.matches", { count: chosen }),
    marks.areas.length > 0 && t("redact.areas", { count: marks.areas.length }),
  ];
  const isEmpty = chosen + places.length + marks.areas.length === 0 && !hasUnlisted;
  return (
    <PdfEditor
      history={history}
      panelFirst
      // The marks show what is secret, so they are never stored.
      hasUnsavedWork={!isEmpty}
      startText={t("redact.apply")}
      // A word that was typed but not searched for would stay in the file.
      blocked={
        (typed.trim() && t("redact.findFirst")) ||
        (isSearching && t("redact.searching")) ||
        (isEmpty && t("redact.nothing"))
      }
      summary={counts.filter(Boolean).join(" · ")}
      job={() => ({ options: optionsOf(marks, findingsOf) })}
      toolbar={
        <>
          <Button size="small" icon={SquarePlus} onClick={addAreaInView}>
            {t("redact.addArea")}
          </Button>
          <Button
            className="fw-redact-draw"
            icon={PenLine}
            size="small"
            aria-pressed={drawsByTouch}
            onClick={() => setDrawsByTouch(!drawsByTouch)}
          >
            {t("redact.draw")}
          </Button>
        </>
      }
      panel={
        <div ref={panel} className="fw-stack">
          <div className="fw-redact-search">
            <Field
              label={t("redact.search")}
              value={typed}
              dir="auto"
              form=""
              enterKeyHint="search"
              // A browser must neither remember a secret nor send it to a spelling service.
              autoComplete="off"
              spellCheck={false}
              onChange={({ currentTarget }) => setTyped(currentTarget.value)}
              onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && find(typed)}
              onPaste={(event) => {
                const pasted = event.clipboardData.getData("text").trim();
                if (!pasted.includes("\n")) return;
                event.preventDefault();
                find(`${typed}\n${pasted}`);
              }}
            />
            <Button icon={Search} onClick={() => find(typed)}>
              {t("redact.find")}
            </Button>
          </div>
          <Field
            type="checkbox"
            form=""
            label={t("redact.wholeWords")}
            checked={marks.wholeWords}
            onChange={({ currentTarget }) => history.set({ ...marks, wholeWords: currentTarget.checked })}
          />
          {/* A new list starts at its top, where the newest text is. */}
          {marks.texts.length > 0 && (
            <ul key={marks.texts.length} className="fw-redact-texts">
              {newestFirst.map(([index, text]) => (
                <TextReview
                  key={text}
                  {...{ text, kept }}
                  number={index + 1}
                  outcome={outcomeOf(text)}
                  onKeep={keep}
                  onShow={show}
                  onRemove={() => forget(text)}
                  onRetry={() => retry(text)}
                />
              ))}
            </ul>
          )}
          <p className="fw-note">{t("redact.help")}</p>
          <p className="fw-hidden" role="status">
            {!isSearching && counts[0]}
          </p>
        </div>
      }
    >
      <Sheet css={css} />
      <PageViewer
        preview={document.preview}
        controlsRef={viewer}
        onPageError={document.checkFile}
        renderOverlay={renderOverlay}
      />
    </PdfEditor>
  );
}
