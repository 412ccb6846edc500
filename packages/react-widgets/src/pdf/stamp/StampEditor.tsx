import { stampTexts } from "@filewright/sdk";
import { type CSSProperties, type ReactElement, type ReactNode, useMemo } from "react";
import { PageViewer } from "../../preview/PageViewer/PageViewer.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { ORGANIZE_STRINGS } from "../../strings/organize.ts";
import { STAMP_STRINGS } from "../../strings/stamp.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PdfEditor } from "../PdfTool/PdfEditor.tsx";
import { formatPages } from "../pageRanges.ts";
import css from "./StampEditor.css?inline";
import { StampOverlay } from "./StampOverlay.tsx";
import type { StampState } from "./useStamp.ts";

interface StampEditorProps {
  stamp: StampState;
  /** Is stamped in place of the text. */
  picture?: { file?: File; image?: HTMLImageElement };
  startText: string;
  blocked?: string | false;
  /** The settings. */
  children: ReactNode;
}

/** The pages with a live preview of a stamp, beside its settings. */
export function StampEditor({ stamp, picture, startText, blocked, children }: StampEditorProps): ReactElement {
  const t = useStrings(STAMP_STRINGS);
  const ranges = useStrings(ORGANIZE_STRINGS);
  const { document, pages = [], history } = stamp;
  const sizes = document.preview.pages;
  const hasPicture = Boolean(picture);
  const options = useMemo(
    () => (hasPicture ? { ...stamp.options, text: undefined, size: undefined } : stamp.options),
    [stamp.options, hasPicture],
  );
  const texts = useMemo(() => stampTexts(options, pages, sizes.length), [options, pages, sizes]);
  const ratio = sizes[0] ? sizes[0].width / sizes[0].height : 1;

  function renderOverlay(page: number): ReactNode {
    const [text, size] = [texts[pages.indexOf(page)], sizes[page - 1]];
    return text !== undefined && size && <StampOverlay {...{ options, page, size, text }} image={picture?.image} />;
  }

  return (
    <PdfEditor
      {...{ history, startText }}
      blocked={blocked || (!stamp.pages && ranges("grid.badRanges", { last: sizes.length }))}
      summary={t("stamper.count", { count: pages.length })}
      draft={history.value}
      hasUnsavedWork={hasPicture}
      panel={children}
      job={() => ({
        options: { ...options, pages: options.pages?.trim() ? formatPages(pages) : undefined },
        inputs: picture?.file && [picture.file],
      })}
    >
      <Sheet css={css} />
      <div className="fw-stamp-preview" style={{ "--fw-page-ratio": ratio } as CSSProperties}>
        <PageViewer preview={document.preview} onPageError={document.checkFile} renderOverlay={renderOverlay} />
      </div>
    </PdfEditor>
  );
}
