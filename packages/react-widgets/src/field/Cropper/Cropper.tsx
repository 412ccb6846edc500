import { type Box, cropWithin, type FieldItem, largestCrop } from "@filewright/sdk";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type SyntheticEvent,
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { useFieldStrings } from "../../strings/field.ts";
import { focusField } from "../FileField/focusField.ts";
import type { FileFieldState } from "../useFileField.ts";
import css from "./Cropper.css?inline";

export interface CropperProps {
  field: FileFieldState;
  item: FieldItem;
  /** Width divided by height. */
  ratio: number;
  disabled?: boolean;
}

/** Each corner as its place in the frame, across and down. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
] as const;
type Corner = (typeof CORNERS)[number];

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const RESIZE_KEYS: Record<string, number> = { "+": 1, "=": 1, "-": -1 };
const STEP = 0.02;
const TALLEST_PX = 320;

const percent = (fraction: number): string => `${fraction * 100}%`;

/**
 * The crop step. It shows the backend's picture of the upload, which is turned as the result will be, also for a format
 * that the browser cannot show.
 */
export function Cropper({ field, item: { id, file, upload, crop }, ratio, disabled }: CropperProps): ReactNode {
  const t = useFieldStrings();
  const { client } = useFilewright();
  // The thumbnail shows at once, and the sharp picture covers it when it has come.
  const sharp = useLoaded(useCallback(async () => upload && client.preview(upload.id), [client, upload])).data;
  const helpId = useId();
  const frame = useRef<HTMLButtonElement>(null);
  const [drag, setDrag] = useState<{ x: number; y: number; box: Box; corner?: Corner }>();
  const picture = { width: upload?.details.width ?? 1, height: upload?.details.height ?? 1 };
  const widest = largestCrop(picture, ratio);
  const box = crop ?? widest;

  useEffect(() => {
    // The focus moves here only from the field's own input: the user may have gone on to another part of the form.
    if (frame.current?.closest(".fw-file-field")?.querySelector(".fw-file-input:focus")) frame.current.focus();
  }, []);

  const place = (wanted: Omit<Box, "height">): void => field.editCrop(id, cropWithin(picture, ratio, wanted));

  /** The point `[across, down]` of the box `from` stays where it is. */
  function resize(from: Box, wanted: number, [across, down]: readonly [number, number] = [0.5, 0.5]): void {
    const { width, height } = cropWithin(picture, ratio, { ...from, width: wanted });
    place({ width, left: from.left + (from.width - width) * across, top: from.top + (from.height - height) * down });
  }

  function grab(event: PointerEvent, corner?: Corner): void {
    if (event.button || frame.current?.matches(":disabled")) return;
    event.stopPropagation();
    frame.current?.setPointerCapture(event.pointerId);
    setDrag({ x: event.clientX, y: event.clientY, box, corner });
  }

  function pull({ clientX, clientY, currentTarget }: PointerEvent): void {
    const area = currentTarget.parentElement?.getBoundingClientRect();
    if (!drag || !area) return;
    const { box: from, corner } = drag;
    const [x, y] = [(clientX - drag.x) / area.width, (clientY - drag.y) / area.height];
    if (!corner) {
      place({ ...from, left: from.left + x, top: from.top + y });
      return;
    }
    const [across, down] = corner;
    const shape = from.width / from.height;
    const growth = ((across ? x : -x) + (down ? y : -y) * shape) / 2;
    // The frame stops at the picture's edge, so that the opposite corner never moves.
    const room = Math.min(
      across ? 1 - from.left : from.left + from.width,
      (down ? 1 - from.top : from.top + from.height) * shape,
    );
    resize(from, Math.min(from.width + growth, room), [1 - across, 1 - down]);
  }

  function press(event: KeyboardEvent): void {
    const step = event.shiftKey && ARROWS[event.key] ? STEP * 5 : STEP;
    const [arrow, growth] = [ARROWS[event.key], RESIZE_KEYS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) place({ ...box, left: box.left + arrow[0] * step, top: box.top + arrow[1] * step });
    else if (growth) resize(box, box.width + growth * widest.width * STEP * 2.5);
    else if (event.key === "Enter") confirm(event);
    else return;
    event.preventDefault();
  }

  function confirm(event: SyntheticEvent): void {
    focusField(event.currentTarget);
    field.confirmCrop(id);
  }

  const shape = picture.width / picture.height;
  return (
    <>
      <Sheet css={css} />
      <div className="fw-crop" dir="ltr">
        <div style={{ position: "relative", margin: "auto", aspectRatio: `${shape}`, maxWidth: TALLEST_PX * shape }}>
          {upload?.previewUrl && <img className="fw-crop-picture" src={upload.previewUrl} alt="" draggable={false} />}
          {sharp?.kind === "picture" && <img className="fw-crop-picture" src={sharp.url} alt="" draggable={false} />}
          <button
            ref={frame}
            type="button"
            className="fw-crop-frame"
            disabled={disabled}
            aria-label={t("field.crop", { name: file.name })}
            aria-describedby={helpId}
            style={{
              left: percent(box.left),
              top: percent(box.top),
              width: percent(box.width),
              height: percent(box.height),
            }}
            onPointerDown={grab}
            onPointerMove={pull}
            onLostPointerCapture={() => setDrag(undefined)}
            onKeyDown={press}
          >
            {CORNERS.map((corner) => (
              <span
                key={`${corner}`}
                className="fw-crop-corner"
                style={{
                  left: percent(corner[0]),
                  top: percent(corner[1]),
                  cursor: corner[0] === corner[1] ? "nwse-resize" : "nesw-resize",
                }}
                onPointerDown={(event) => grab(event, corner)}
              />
            ))}
          </button>
        </div>
      </div>
      <p id={helpId} className="fw-note">
        {t("field.cropHelp")}
      </p>
      <div className="fw-cluster">
        <input
          className="fw-grow"
          type="range"
          min={10}
          max={100}
          disabled={disabled}
          aria-label={t("field.cropSize")}
          value={Math.round((box.width / widest.width) * 100)}
          onChange={({ currentTarget }) => resize(box, (currentTarget.valueAsNumber / 100) * widest.width)}
        />
        <Button variant="primary" size="small" disabled={disabled} onClick={confirm}>
          {t("field.cropDone")}
        </Button>
      </div>
    </>
  );
}
