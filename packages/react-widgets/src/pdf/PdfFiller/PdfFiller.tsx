import type { Box } from "@filewright/sdk";
import { CalendarDays, Check, PenLine, Type } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { PageViewer, type PageViewerControls } from "../../preview/PageViewer/PageViewer.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Modal } from "../../primitives/Modal/Modal.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { FILL_STRINGS } from "../../strings/fill.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { PagePoint } from "../overlay/box.ts";
import { DrawLayer } from "../overlay/DrawLayer.tsx";
import type { PdfEditorProps } from "../PdfTool/frame.ts";
import { PdfEditor } from "../PdfTool/PdfEditor.tsx";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";
import { LINE_HEIGHT } from "../stamp/lettering.ts";
import { FillPanel } from "./FillPanel.tsx";
import { boxForSignature, CHECK_MARK, type Item, type Signature, type TextItem, withFittingBox } from "./items.ts";
import { PageFields } from "./PageFields.tsx";
import { PageItem } from "./PageItem.tsx";
import css from "./PdfFiller.css?inline";
import { SignatureMaker } from "./SignatureMaker.tsx";
import { TEXT_LOOK, useFilling } from "./useFilling.ts";

type Place = (PagePoint | Box) & { page: number };

function FillEditor(props: PdfEditorProps): ReactElement {
  const t = useStrings(FILL_STRINGS);
  const { preview, checkFile } = props.document;
  const filling = useFilling(props);
  const viewer = useRef<PageViewerControls>(null);
  const fresh = useRef<number>(undefined);
  const [signing, setSigning] = useState<Place & { signature?: Signature }>();
  const missing = filling.fields.filter(
    ({ required, value, type, boxes }) => required && type !== "signature" && boxes[0] && !String(value || ""),
  );

  function add(item: Item): void {
    fresh.current = item.id;
    filling.put(item, `text ${item.id}`);
  }

  /** The middle of the view, or below what is already there. */
  function freePlace(): Place {
    const place = viewer.current?.middle() ?? { page: 1, left: 0.5, top: 0.5 };
    const boxes = filling.items.filter(({ page }) => page === place.page).map(({ box }) => box);
    const { height } = filling.sizeOf(place.page);
    for (const box of boxes.sort((one, other) => one.top - other.top)) {
      const isTaken = Math.abs(box.left + box.width / 2 - place.left) <= box.width && place.top >= box.top;
      if (isTaken && place.top <= box.top + box.height) place.top = box.top + box.height + TEXT_LOOK.size / height;
    }
    return place;
  }

  function addText({ page, left, top }: Place, text = ""): void {
    const { size, color } = filling.items.findLast((item): item is TextItem => "text" in item) ?? TEXT_LOOK;
    const pageSize = filling.sizeOf(page);
    const box = { left, top: top - (size * LINE_HEIGHT) / 2 / pageSize.height, width: 0, height: 0 };
    add(withFittingBox({ id: filling.newId(), page, box, text, size, color }, pageSize));
  }

  // The dialog gives the focus back as it closes, so the signature is added afterwards and keeps it.
  useEffect(() => {
    if (!signing?.signature) return;
    const { page, signature, ...place } = signing;
    add({ id: filling.newId(), page, signature, box: boxForSignature(signature, filling.sizeOf(page), place) });
    setSigning(undefined);
  });

  const renderOverlay = (page: number, scale: number): ReactNode => (
    <>
      <DrawLayer onTap={(point) => (filling.selected ? filling.select() : addText({ ...point, page }))} />
      <PageFields {...{ filling, page, scale }} onSign={(box) => setSigning({ ...box, page })} />
      {filling.items.map(
        (item) => item.page === page && <PageItem key={item.id} {...{ filling, item, scale, fresh }} />,
      )}
    </>
  );

  const today = (): string => new Date().toLocaleDateString(t.locale, { dateStyle: "medium" });
  const toolbar = (
    <>
      <Button icon={PenLine} onClick={() => setSigning(freePlace())}>
        {t("filler.signature")}
      </Button>
      <Button icon={Type} label={t("filler.text")} onClick={() => addText(freePlace())} />
      <Button icon={CalendarDays} label={t("filler.date")} onClick={() => addText(freePlace(), today())} />
      <Button icon={Check} label={t("filler.tick")} onClick={() => addText(freePlace(), CHECK_MARK)} />
    </>
  );

  return (
    <PdfEditor
      history={filling.history}
      job={filling.job}
      draft={filling.draft}
      hasUnsavedWork={filling.signatures.length > 0}
      startText={t("filler.start")}
      blocked={filling.isEmpty && t("filler.nothing")}
      summary={missing.length > 0 && t("filler.required", { count: missing.length })}
      toolbar={toolbar}
      panel={<FillPanel filling={filling} />}
    >
      <Sheet css={css} />
      <PageViewer
        className="fw-filler-pages"
        controlsRef={viewer}
        onPageError={checkFile}
        {...{ preview, renderOverlay }}
      />
      <Modal
        open={Boolean(signing && !signing.signature)}
        title={t("filler.signature")}
        onClose={() => setSigning(undefined)}
      >
        <SignatureMaker
          earlier={filling.signatures}
          onDone={(signature) => setSigning((place) => place && { ...place, signature })}
        />
      </Modal>
    </PdfEditor>
  );
}

/** Fills in a PDF's form, writes anywhere on its pages, and adds a signature as a picture. */
export function PdfFiller(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="fill" editor={FillEditor} />;
}
