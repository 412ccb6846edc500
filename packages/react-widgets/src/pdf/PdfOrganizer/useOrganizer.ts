import { type KeyboardEvent, useMemo, useRef, useState } from "react";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { letterOf } from "../letterOf.ts";
import type { Cursor } from "../PageGrid/PageGrid.tsx";
import { type PdfEditorProps, usePdfFrame } from "../PdfTool/frame.ts";
import { type UndoControls, useUndo } from "../useUndo.ts";
import { type ArrangedPage, arrangementOf, currentPages, type Keys, movePages, turnPages } from "./arrangement.ts";

export interface Organizer {
  pages: ArrangedPage[];
  selected: Keys;
  history: UndoControls;
  cursor: Cursor;
  setCursor(cursor: Cursor): void;
  /** Replaces the selection, and goes to its first page. */
  select(test: (page: ArrangedPage, index: number, selected: Keys) => boolean): void;
  turn(keys: Keys, degrees: number): void;
  remove(keys: Keys): void;
  move(keys: Keys, index: number): void;
  onPress(index: number, isShift: boolean): void;
  onKey(event: KeyboardEvent, to?: number): void;
  onDrop(index: number, gap: number): void;
}

export const keysOf = (pages: ArrangedPage[]): Keys => new Set(pages.map(({ key }) => key));

/** The pages, the selection, and what pointer and keys do to them. */
export function useOrganizer({ documents, options }: PdfEditorProps): Organizer {
  const t = useStrings(ORGANIZE_STRINGS);
  const { announce } = usePdfFrame();
  const history = useUndo(
    () => arrangementOf(options, documents),
    // Pages that were deleted before a reload can still be brought back.
    () => (options.pages ? [arrangementOf({}, documents)] : []),
  );
  const [presetTurn] = useState(Number(options.rotate ?? 0));
  const pages = useMemo(
    () => currentPages(history.value, documents, presetTurn),
    [history.value, documents, presetTurn],
  );
  const [chosen, setChosen] = useState<Keys>(new Set());
  const selected = useMemo(() => keysOf(pages.filter(({ key }) => chosen.has(key))), [pages, chosen]);
  const [cursor, setCursor] = useState<Cursor>({ index: 0, stays: true });
  /** Where a run of Shift presses began, and what was selected before it. */
  const run = useRef<{ index: number; before: Keys }>(undefined);
  const active = Math.min(cursor.index, pages.length - 1);

  function edit(next: ArrangedPage[], said: string): void {
    if (next !== pages) history.set({ pages: next, documents });
    run.current = undefined;
    announce(said);
  }

  function choose(keys: Keys): void {
    setChosen(keys);
    announce(t("organizer.selected", { count: keys.size }));
  }

  const select: Organizer["select"] = (test) => {
    const found = pages.filter((page, index) => test(page, index, selected));
    run.current = undefined;
    choose(keysOf(found));
    if (found[0]) setCursor({ index: pages.indexOf(found[0]) });
  };

  function extendTo(index: number): void {
    run.current ??= { index: active, before: selected };
    const { index: from, before } = run.current;
    choose(new Set([...before, ...keysOf(pages.slice(Math.min(from, index), Math.max(from, index) + 1))]));
  }

  const turn: Organizer["turn"] = (keys, degrees) =>
    edit(turnPages(pages, keys, degrees), t("organizer.turned", { count: keys.size }));

  function remove(keys: Keys, stays = true): void {
    const kept = (list: ArrangedPage[]): ArrangedPage[] => list.filter(({ key }) => !keys.has(key));
    edit(kept(pages), t("organizer.deleted", { count: keys.size }));
    setCursor({ index: kept(pages.slice(0, active)).length, stays });
  }

  function move(keys: Keys, index: number, stays?: boolean): void {
    const next = movePages(pages, keys, index);
    const first = next.findIndex(({ key }) => keys.has(key));
    edit(next, t("organizer.moved", { position: first + 1, total: next.length }));
    setCursor({ index: first, stays });
  }

  /** A page that is selected stands for the whole selection. */
  function groupOf(index: number): Keys {
    const page = pages[index];
    return page && !selected.has(page.key) ? keysOf([page]) : selected;
  }

  function onPress(index: number, isShift: boolean): void {
    if (isShift) {
      extendTo(index);
      return;
    }
    const next = keysOf(pages.filter(({ key }, at) => selected.has(key) !== (at === index)));
    run.current = { index, before: next };
    choose(next);
  }

  function onKey(event: KeyboardEvent, to?: number): void {
    const { key, shiftKey } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const keys = groupOf(active);
    if (to !== undefined && !isCommand) {
      if (shiftKey) extendTo(to);
      else run.current = undefined;
      return;
    }
    if (to !== undefined) move(keys, pages.findIndex((page) => keys.has(page.key)) + to - active);
    else if (key === "Delete" || key === "Backspace") remove(keys, false);
    else if (key === "Escape" && selected.size) choose(new Set());
    else if (isCommand && letterOf(event) === "a") choose(keysOf(pages));
    else if (!isCommand && letterOf(event) === "r") {
      turn(keys, shiftKey ? -90 : 90);
      // The page may have been scrolled away.
      setCursor({ index: active });
    } else return;
    event.preventDefault();
  }

  function onDrop(index: number, gap: number): void {
    const keys = groupOf(index);
    move(keys, pages.slice(0, gap).filter(({ key }) => !keys.has(key)).length, true);
  }

  return { pages, selected, history, cursor, setCursor, select, turn, remove, move, onPress, onKey, onDrop };
}
