import { CornerDownLeft, RotateCcw, RotateCw, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { formatPages, pagesOf, parseRanges, plainDigits } from "../pageRanges.ts";
import { SELECTIONS } from "./arrangement.ts";
import { keysOf, type Organizer } from "./useOrganizer.ts";

type SelectionName = keyof typeof SELECTIONS;

/** Selects pages by kind or by number. */
export function SelectionTools({ organizer: { pages, selected, select } }: { organizer: Organizer }): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const [typed, setTyped] = useState<string>();
  const isWrong = typed !== undefined && !parseRanges(typed, pages.length);

  function type(text: string): void {
    setTyped(text);
    // Wrong text selects nothing, so that a delete never hits what half of the text meant.
    const numbers = new Set(parseRanges(text, pages.length)?.flatMap(pagesOf));
    select((_, index) => numbers.has(index + 1));
  }

  return (
    <div className="fw-organizer-select">
      <Select
        aria-label={t("organizer.select")}
        form=""
        value=""
        onChange={({ currentTarget }) => select(SELECTIONS[currentTarget.value as SelectionName])}
      >
        <option value="" disabled>
          {t("organizer.select")}
        </option>
        {(Object.keys(SELECTIONS) as SelectionName[]).map((name) => (
          <option key={name} value={name}>
            {t(`organizer.${name}`)}
          </option>
        ))}
      </Select>
      <input
        className="fw-input"
        form=""
        dir="ltr"
        autoComplete="off"
        aria-label={t("organizer.ranges")}
        aria-invalid={isWrong || undefined}
        placeholder="1-3, 5"
        value={typed ?? formatPages(pages.flatMap(({ key }, index) => (selected.has(key) ? index + 1 : [])))}
        onChange={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      {isWrong && (
        <p className="fw-note fw-organizer-problem" data-tone="error" role="alert">
          {t("grid.badRanges", { last: pages.length })}
        </p>
      )}
    </div>
  );
}

/** Moves the selection without a drag, which is slow over hundreds of pages. */
function MoveField({ organizer: { selected, move } }: { organizer: Organizer }): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const [typed, setTyped] = useState("");
  const position = Number(plainDigits(typed));
  const canMove = selected.size > 0 && Number.isInteger(position) && position > 0;

  function apply(): void {
    if (!canMove) return;
    move(selected, position - 1);
    setTyped("");
  }

  return (
    <div className="fw-organizer-move">
      <input
        className="fw-input"
        form=""
        inputMode="numeric"
        autoComplete="off"
        aria-label={t("organizer.moveTo")}
        placeholder={t("organizer.position")}
        disabled={!selected.size}
        value={typed}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && apply()}
      />
      <Button
        variant="ghost"
        icon={CornerDownLeft}
        label={t("organizer.moveTo")}
        aria-disabled={!canMove}
        onClick={apply}
      />
    </div>
  );
}

/** Acts on the selection. Without one, turning acts on every page. */
export function PageTools({ organizer, isRotator }: { organizer: Organizer; isRotator?: boolean }): ReactElement {
  const t = useStrings(ORGANIZE_STRINGS);
  const { pages, selected, turn, remove } = organizer;
  const isAll = !selected.size;
  const turns = [
    { degrees: -90, icon: RotateCcw, text: t(isAll ? "organizer.allLeft" : "organizer.left") },
    { degrees: 90, icon: RotateCw, text: t(isAll ? "organizer.allRight" : "organizer.right") },
  ];
  return (
    <div className="fw-organizer-tools">
      {turns.map(({ degrees, icon, text }) => (
        <Button
          key={degrees}
          icon={icon}
          {...(isRotator ? { children: text } : { label: text })}
          onClick={() => pages.length && turn(isAll ? keysOf(pages) : selected, degrees)}
        />
      ))}
      {!isRotator && (
        <>
          <Button
            icon={Trash2}
            label={t("organizer.delete")}
            aria-disabled={isAll}
            onClick={() => isAll || remove(selected)}
          />
          <MoveField organizer={organizer} />
        </>
      )}
    </div>
  );
}
