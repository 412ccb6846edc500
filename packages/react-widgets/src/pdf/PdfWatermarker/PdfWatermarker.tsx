import { type ReactElement, useState } from "react";
import { Field } from "../../primitives/Field/Field.tsx";
import { STAMP_STRINGS } from "../../strings/stamp.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { PdfEditorProps } from "../PdfTool/frame.ts";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";
import { PictureButton } from "../stamp/PictureButton.tsx";
import { Segments } from "../stamp/Segments.tsx";
import { StampEditor } from "../stamp/StampEditor.tsx";
import { MoreSettings, PagesField, PositionField, Slider, StampOption } from "../stamp/StampFields.tsx";
import { usePicture } from "../stamp/usePicture.ts";
import { useStamp } from "../stamp/useStamp.ts";

const LOOK = { position: "center", opacity: 0.3, color: "#cc0000", font: "sans", bold: true, margin: 28 } as const;
const ANGLE = 45;
const SCALES = { large: 0.8, small: 0.3 };
const PERCENT = { style: "percent" } as const;
const DEGREES = { style: "unit", unit: "degree", unitDisplay: "narrow" } as const;

function WatermarkEditor(props: PdfEditorProps): ReactElement {
  const t = useStrings(STAMP_STRINGS);
  const chosen = useStamp(props, { ...LOOK, text: t("watermarker.example") });
  const [kind, setKind] = useState<"text" | "picture">("text");
  const [file, setFile] = useState<File>();
  const { image, isBroken } = usePicture(file);
  const isText = kind === "text";

  // Until the user sets them, the size and the angle follow the kind and the position.
  const { tile, position, box, size } = chosen.options;
  const isCentred = position === "center" && !box;
  const usualScale = box ? 1 : isCentred && !tile ? SCALES.large : SCALES.small;
  const { angle = isText && (isCentred || tile) ? ANGLE : 0, scale = usualScale, opacity = 1, text } = chosen.options;
  const stamp = { ...chosen, options: { ...chosen.options, angle, scale: isText && size ? undefined : scale } };
  const { change } = stamp;

  return (
    <StampEditor
      stamp={stamp}
      picture={isText ? undefined : { file, image }}
      startText={t("watermarker.start")}
      blocked={isText ? !text?.trim() && t("stamper.needsText") : !image && t("stamper.choosePicture")}
    >
      <Segments
        label={t("watermarker.kind")}
        choices={{ text: t("stamper.text"), picture: t("stamper.picture") }}
        value={kind}
        onChange={setKind}
      />
      {isText ? (
        <textarea
          className="fw-input fw-stamp-text"
          form=""
          dir="auto"
          rows={2}
          maxLength={500}
          aria-label={t("stamper.text")}
          value={text ?? ""}
          onChange={({ currentTarget }) => change({ text: currentTarget.value })}
        />
      ) : (
        <PictureButton {...{ file, isBroken }} onChoose={setFile} />
      )}
      <Slider
        label={t("watermarker.size")}
        value={scale}
        range={[0.05, 1, 0.01]}
        format={PERCENT}
        onChange={(value) => change({ scale: value, size: undefined })}
      />
      <div className="fw-side-by-side">
        <Slider
          label={t.or("option.stamp.opacity", "Opacity")}
          value={opacity}
          range={[0.05, 1, 0.05]}
          format={PERCENT}
          onChange={(value) => change({ opacity: value })}
        />
        <Slider
          label={t.or("option.stamp.angle", "Angle")}
          value={angle}
          range={[-90, 90, 5]}
          format={DEGREES}
          onChange={(value) => change({ angle: value })}
        />
      </div>
      <div className="fw-placing">
        <PositionField stamp={stamp} />
        <div className="fw-stack">
          <PagesField stamp={stamp} />
          <Field
            type="checkbox"
            form=""
            label={t.or("option.stamp.tile", "Repeat across the page")}
            checked={Boolean(tile)}
            onChange={({ currentTarget }) => change({ tile: currentTarget.checked, box: undefined })}
          />
        </div>
      </div>
      <MoreSettings>
        {(isText ? (["color", "font", "margin", "bold"] as const) : (["margin"] as const)).map((name) => (
          <StampOption key={name} {...{ stamp, name }} />
        ))}
      </MoreSettings>
    </StampEditor>
  );
}

/** Puts a text or a picture on the pages of a PDF, with a live preview. */
export function PdfWatermarker(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="stamp" editor={WatermarkEditor} />;
}
