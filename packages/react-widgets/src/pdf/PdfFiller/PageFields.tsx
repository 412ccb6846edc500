import type { Box, FormField } from "@filewright/sdk";
import { type CSSProperties, type ReactNode, useId } from "react";
import { FILL_STRINGS } from "../../strings/fill.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { boxStyle } from "../overlay/box.ts";
import { countLines, fontOf, LINE_HEIGHT, widthOf } from "../stamp/lettering.ts";
import { FieldControl } from "./FieldControl.tsx";
import type { Filling } from "./useFilling.ts";

interface PageFieldsProps {
  filling: Filling;
  page: number;
  /** CSS pixels in a point. */
  scale: number;
  onSign(box: Box): void;
}

/** In points, as the server draws a field. */
const AUTOMATIC_SIZE = 12;
const LOWEST_FIELD = 9;
const PADDING = 2;
const SMALLEST_SIZE = 4;
const SHRINK = 0.92;

const overlaps = (one: Box, other: Box): boolean =>
  Math.abs(2 * (one.left - other.left) + one.width - other.width) < one.width + other.width &&
  Math.abs(2 * (one.top - other.top) + one.height - other.height) < one.height + other.height;

/** `across` and `down` are the box's sides in points. Text that is too long gets smaller, as in the result. */
function textStyle(
  field: FormField,
  place: FormField["boxes"][number],
  across: number,
  down: number,
  scale: number,
): CSSProperties {
  const { size = AUTOMATIC_SIZE, angle = 0, align } = place;
  const [width, side] = angle % 180 ? [down, across] : [across, down];
  const height = Math.max(side, LOWEST_FIELD);
  const style = { width: width * scale, height: height * scale, rotate: `${-angle}deg`, textAlign: align };
  const usual = Math.min(size, height);
  if (field.comb && field.maxLength) {
    const cell = (width / field.maxLength) * scale;
    const font = fontOf({ font: "mono" }, Math.min(usual * scale, cell));
    return {
      ...style,
      ...font,
      letterSpacing: `calc(${cell}px - 1ch)`,
      paddingInline: `calc((${cell}px - 1ch) / 2) 0`,
    };
  }
  const [text, room] = [String(field.value), width - 2 * PADDING];
  let fitting = field.type === "text" && !field.multiline ? Math.min(usual, room / widthOf(text)) : usual;
  const isTooHigh = (): boolean => countLines(text, room / fitting) * LINE_HEIGHT * fitting > height;
  while (field.multiline && fitting > SMALLEST_SIZE && isTooHigh()) fitting *= SHRINK;
  return { ...style, ...fontOf({}, Math.max(fitting, SMALLEST_SIZE) * scale), paddingInline: PADDING * scale };
}

/** The controls over a page's form fields. */
export function PageFields({ filling, page, scale, onSign }: PageFieldsProps): ReactNode {
  const t = useStrings(FILL_STRINGS);
  const id = useId();
  const { width, height } = filling.sizeOf(page);
  const places = filling.fields
    .filter(({ readOnly }) => !readOnly)
    .flatMap((field) => field.boxes.flatMap((place, index) => (place.page === page ? { field, place, index } : [])))
    .sort((one, other) => {
      // Forms often list their fields in the order in which they were made. Tab follows the rows instead.
      const [a, b] = [one.place.box, other.place.box];
      return Math.abs(a.top - b.top) < Math.min(a.height, b.height) ? a.left - b.left : a.top - b.top;
    });

  return places.map(({ field, place, index }) => {
    const { box, choice } = place;
    const key = `${field.name} ${index}`;
    if (field.type === "signature") {
      const isSigned = field.value || filling.items.some((item) => item.page === page && overlaps(item.box, box));
      return (
        !isSigned && (
          <button key={key} type="button" className="fw-sign-here" style={boxStyle(box)} onClick={() => onSign(box)}>
            {t("filler.signHere")}
          </button>
        )
      );
    }
    const isButton = field.type === "checkbox" || field.type === "radio";
    const label = [field.label ?? field.name, choice].filter(Boolean).join(": ");
    return (
      <div key={key} className="fw-form-place" style={boxStyle(box)}>
        <FieldControl
          {...{ field, choice }}
          group={`${id}${field.name}`}
          className={isButton ? "fw-form-button" : "fw-form-text"}
          style={isButton ? undefined : textStyle(field, place, box.width * width, box.height * height, scale)}
          aria-label={label}
          title={label}
          data-missing={(field.required && !String(field.value || "")) || undefined}
          onFocus={() => filling.select()}
          onChange={(value) => filling.setValue(field.name, value)}
        />
      </div>
    );
  });
}
