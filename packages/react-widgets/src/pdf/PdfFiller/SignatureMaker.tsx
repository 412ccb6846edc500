import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { Field } from "../../primitives/Field/Field.tsx";
import { FILL_STRINGS } from "../../strings/fill.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PictureButton } from "../stamp/PictureButton.tsx";
import { Segments } from "../stamp/Segments.tsx";
import { usePicture } from "../stamp/usePicture.ts";
import type { Signature } from "./items.ts";
import { SignaturePicture } from "./PageItem.tsx";
import { drawName, drawStrokes, drawUpload, PAD, type Stroke, signatureOf } from "./signature.ts";

interface SignatureMakerProps {
  /** Those that can be used again. */
  earlier: Signature[];
  onDone(signature: Signature): void;
}

const INKS = { black: "#111111", blue: "#1a3a9c" };

/** Draws, types or uploads a signature. */
export function SignatureMaker({ earlier, onDone }: SignatureMakerProps): ReactElement {
  const t = useStrings(FILL_STRINGS);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [way, setWay] = useState<"draw" | "type" | "upload">("draw");
  const [strokes, setStrokes] = useState<Stroke[]>([]);
  const [name, setName] = useState("");
  const [file, setFile] = useState<File>();
  const [isBlue, setBlue] = useState(false);
  const [removesPaper, setRemovesPaper] = useState(true);
  const [isRefused, setRefused] = useState(false);
  const { image, isBroken } = usePicture(file);

  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    // Setting its size also clears a canvas.
    Object.assign(context.canvas, PAD);
    const ink = isBlue ? INKS.blue : INKS.black;
    if (way === "draw") drawStrokes(context, strokes, ink);
    else if (way === "type") drawName(context, name, ink);
    else if (image) drawUpload(context, image, removesPaper);
    setRefused(false);
  }, [way, strokes, name, image, isBlue, removesPaper]);

  function draw(event: PointerEvent, isStart: boolean): void {
    const pad = event.currentTarget;
    if (way !== "draw" || !event.isPrimary || (isStart ? event.button : !pad.hasPointerCapture(event.pointerId)))
      return;
    if (isStart) pad.setPointerCapture(event.pointerId);
    const { left, top, width, height } = pad.getBoundingClientRect();
    const point: Stroke[number] = [
      ((event.clientX - left) / width) * PAD.width,
      ((event.clientY - top) / height) * PAD.height,
    ];
    setStrokes((all) => (isStart ? [...all, [point]] : [...all.slice(0, -1), [...(all.at(-1) ?? []), point]]));
  }

  async function finish(): Promise<void> {
    const signature = canvas.current && (await signatureOf(canvas.current));
    if (signature) onDone(signature);
    else setRefused(true);
  }

  return (
    <>
      {earlier.length > 0 && (
        <div className="fw-cluster">
          {earlier.map((signature, index) => (
            <button
              key={`${signature.file.size} ${signature.file.lastModified}`}
              type="button"
              className="fw-signature-again"
              aria-label={t("signature.again", { number: index + 1 })}
              onClick={() => onDone(signature)}
            >
              <SignaturePicture signature={signature} />
            </button>
          ))}
        </div>
      )}
      <Segments
        label={t("signature.way")}
        choices={{ draw: t("signature.draw"), type: t("signature.type"), upload: t("signature.upload") }}
        value={way}
        onChange={setWay}
      />
      {way === "type" && (
        <Field
          label={t("signature.name")}
          form=""
          dir="auto"
          autoComplete="name"
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
          onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && finish()}
        />
      )}
      {way === "upload" && <PictureButton {...{ file, isBroken }} onChoose={setFile} />}
      <canvas
        ref={canvas}
        className="fw-signature-pad"
        data-way={way}
        role="img"
        aria-label={t(way === "draw" ? "signature.pad" : "filler.signature")}
        onPointerDown={(event) => draw(event, true)}
        onPointerMove={(event) => draw(event, false)}
      />
      <div className="fw-cluster">
        <Field
          className="fw-grow"
          type="checkbox"
          form=""
          label={t(way === "upload" ? "signature.removePaper" : "signature.blue")}
          checked={way === "upload" ? removesPaper : isBlue}
          onChange={({ currentTarget }) => (way === "upload" ? setRemovesPaper : setBlue)(currentTarget.checked)}
        />
        {way === "draw" && (
          <Button variant="ghost" size="small" onClick={() => setStrokes([])}>
            {t("signature.clear")}
          </Button>
        )}
      </div>
      <p className="fw-note">{t("signature.notice")}</p>
      {isRefused && (
        <p className="fw-note" data-tone="error" role="alert">
          {t("signature.empty")}
        </p>
      )}
      <Button variant="primary" onClick={finish}>
        {t("signature.place")}
      </Button>
    </>
  );
}
