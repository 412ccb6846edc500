import type { PageSize } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Page } from "../../preview/PageViewer/Page.tsx";
import type { PdfDocument } from "../PdfTool/frame.ts";

interface ThumbnailProps {
  document: PdfDocument;
  page: number;
  /** Clockwise, in degrees. */
  rotate?: number;
  room: PageSize;
  isVisible: boolean;
}

/** A page fitted into a tile. Turning it keeps its picture, so that nothing is loaded again. */
export function Thumbnail({ document, page, rotate = 0, room, isVisible }: ThumbnailProps): ReactElement {
  const { pages, pageUrl } = document.preview;
  const size = pages[page - 1] ?? room;
  const upright = Math.min(room.width / size.width, room.height / size.height);
  const turned = Math.min(room.width / size.height, room.height / size.width);
  // It is drawn for the larger of the two, so that it stays sharp.
  const fit = Math.max(upright, turned);
  const [width, height] = [Math.ceil(size.width * fit), Math.ceil(size.height * fit)];
  const scale = (rotate % 180 ? turned : upright) / fit;
  return (
    <div className="fw-tile-room" style={room}>
      <div className="fw-tile-paper" style={{ width, height, transform: `rotate(${rotate}deg) scale(${scale})` }}>
        <Page
          number={page}
          box={{ top: 0, width, height }}
          {...{ isVisible, pages, pageUrl }}
          onError={document.checkFile}
        />
      </div>
    </div>
  );
}
