import { type ReactElement, useEffect, useRef } from "react";
import { FILL_STRINGS } from "../../strings/fill.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { MovableBox } from "../overlay/MovableBox.tsx";
import { fontOf } from "../stamp/lettering.ts";
import { usePicture } from "../stamp/usePicture.ts";
import { CHECK_MARK, type Item, type Signature, withBox, withFittingBox } from "./items.ts";
import type { Filling } from "./useFilling.ts";

interface PageItemProps {
  filling: Filling;
  item: Item;
  /** CSS pixels in a point. */
  scale: number;
  /** The id of an item that was just added. It is cleared once that item has the focus. */
  fresh: { current?: number };
}

/** In CSS pixels. A finger that tries to move a lower text would catch a handle instead. */
const LOWEST_WITH_HANDLES = 28;

export function SignaturePicture({ signature }: { signature: Signature }): ReactElement {
  return <img className="fw-signature-picture" alt="" src={usePicture(signature.file).image?.src} />;
}

/** A text or a signature that the user can move and resize. */
export function PageItem({ filling, item, scale, fresh }: PageItemProps): ReactElement {
  const t = useStrings(FILL_STRINGS);
  const field = useRef<HTMLTextAreaElement>(null);
  const { id, page, box } = item;
  const size = filling.sizeOf(page);
  const isText = "text" in item;
  const isFresh = fresh.current === id;

  useEffect(() => {
    if (fresh.current !== id) return;
    fresh.current = undefined;
    if (!field.current?.value) field.current?.focus({ preventScroll: true });
  }, [fresh, id]);

  return (
    <MovableBox
      box={box}
      label={t(isText ? "filler.textBox" : "filler.signatureBox", { page })}
      keepsRatio
      className={box.height * size.height * scale < LOWEST_WITH_HANDLES && isText ? "fw-low-box" : undefined}
      onActivate={() => isText && item.text !== CHECK_MARK && field.current?.focus({ preventScroll: true })}
      selected={filling.selected?.id === id}
      takesFocus={isFresh && (!isText || Boolean(item.text))}
      onSelect={() => filling.select(id)}
      onRemove={() => filling.remove(id)}
      onChange={(next, step) => filling.put(isText ? withBox(item, next, size) : { ...item, box: next }, step)}
    >
      {isText ? (
        <textarea
          ref={field}
          className="fw-free-text"
          form=""
          dir="auto"
          maxLength={4000}
          aria-label={t("filler.text")}
          style={{ ...fontOf({}, item.size * scale), color: item.color }}
          value={item.text}
          onFocus={() => filling.select(id)}
          onChange={({ currentTarget }) =>
            filling.put(withFittingBox({ ...item, text: currentTarget.value }, size), `text ${id}`)
          }
        />
      ) : (
        <SignaturePicture signature={item.signature} />
      )}
    </MovableBox>
  );
}
