import { Check, RotateCw, Trash2 } from "lucide-react";
import type { ComponentType, MouseEvent, ReactElement } from "react";
import { Sheet } from "../../primitives/Sheet.tsx";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { ROW_STRINGS } from "../../strings/rows.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PageGrid, type Tile } from "../PageGrid/PageGrid.tsx";
import type { PdfEditorProps } from "../PdfTool/frame.ts";
import { PdfEditor } from "../PdfTool/PdfEditor.tsx";
import { type ArrangedPage, degreesOf, optionsOf } from "./arrangement.ts";
import { PageTools, SelectionTools } from "./OrganizerToolbar.tsx";
import css from "./PdfOrganizer.css?inline";
import { keysOf, useOrganizer } from "./useOrganizer.ts";

interface TileActionProps {
  icon: ComponentType<{ className?: string }>;
  title: string;
  onPress(): void;
}

/** A shortcut for pointers. An option cannot hold buttons, so the toolbar and the keys do the same for everyone else. */
function TileAction({ icon: Icon, title, onPress }: TileActionProps): ReactElement {
  function onClick(event: MouseEvent): void {
    event.stopPropagation();
    onPress();
  }
  return (
    <span className="fw-tile-action" title={title} aria-hidden onClick={onClick}>
      <Icon className="fw-icon" />
    </span>
  );
}

/** The editor of Organize and of Rotate. They differ in which buttons they put forward. */
export function OrganizerEditor({ isRotator, ...props }: PdfEditorProps & { isRotator?: boolean }): ReactElement {
  const { documents } = props;
  const t = useStrings(ORGANIZE_STRINGS);
  const rows = useStrings(ROW_STRINGS);
  const organizer = useOrganizer(props);
  const { pages, selected, history, cursor, setCursor, turn, remove, onPress, onKey, onDrop } = organizer;
  const isSeveral = documents.length > 1;

  function tile(page: ArrangedPage, index: number): Tile {
    const { name } = page.document;
    const degrees = degreesOf(page);
    const origin = t("grid.page", { page: page.page, name });
    const number = page.page.toLocaleString(t.locale);
    return {
      label: degrees ? `${origin}, ${t("organizer.turnedBy", { degrees })}` : origin,
      selected: selected.has(page.key),
      content: (
        <>
          <span className="fw-tile-check">
            <Check className="fw-icon" />
          </span>
          <div className="fw-tile-bar">
            <TileAction icon={RotateCw} title={t("organizer.right")} onPress={() => turn(keysOf([page]), 90)} />
            <div className="fw-tile-caption" title={origin}>
              {(index + 1).toLocaleString(t.locale)}
              {isSeveral && (
                <span className="fw-tile-note">
                  · <bdi>{name.replace(/\.pdf$/i, "")}</bdi>
                </span>
              )}
              {!isSeveral && page.page !== index + 1 && <bdi className="fw-tile-note">({number})</bdi>}
            </div>
            <TileAction icon={Trash2} title={t("organizer.delete")} onPress={() => remove(keysOf([page]))} />
          </div>
        </>
      ),
    };
  }

  const options = optionsOf(pages, documents);
  const total = documents.reduce((sum, { preview }) => sum + preview.pages.length, 0);
  const turned = pages.filter(degreesOf).length;
  const deleted = total - new Set(pages.map(({ document, page }) => `${document.id} ${page}`)).size;
  const isChanged = isSeveral || turned || deleted || pages.some(({ page }, index) => page !== index + 1);
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const hint = t(isRotator ? "rotator.hint" : isTouch ? "organizer.touchHint" : "organizer.hint");
  const facts = [
    isSeveral && t("organizer.joined", { count: documents.length }),
    rows("pages", { count: pages.length }),
    turned && t("organizer.turned", { count: turned }),
    deleted && t("organizer.deleted", { count: deleted }),
  ];

  return (
    <PdfEditor
      job={() => ({ options })}
      draft={options}
      startText={t("organizer.start")}
      blocked={pages.length ? !isChanged && hint : t("organizer.empty")}
      summary={facts.filter(Boolean).join(" · ")}
      history={history}
      toolbar={
        <>
          <SelectionTools organizer={organizer} />
          <PageTools organizer={organizer} isRotator={isRotator} />
        </>
      }
    >
      <Sheet css={css} />
      <div className="fw-stack fw-organizer">
        <PageGrid
          help={t("organizer.keys")}
          onCursor={setCursor}
          {...{ pages, tile, cursor, onPress, onKey, onDrop }}
        />
      </div>
    </PdfEditor>
  );
}
