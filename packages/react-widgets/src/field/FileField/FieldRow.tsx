import type { FieldItem, FieldRules } from "@filewright/sdk";
import type { MouseEvent, ReactElement, ReactNode } from "react";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { useLoaded } from "../../hooks/useLoaded.ts";
import { Button } from "../../primitives/Button/Button.tsx";
import { icon, X } from "../../primitives/icons.tsx";
import { useFieldStrings } from "../../strings/field.ts";
import type { CropperProps } from "../Cropper/Cropper.tsx";
import type { FileFieldState } from "../useFileField.ts";
import { FieldLine } from "./FieldLine.tsx";
import { FieldProblem } from "./FieldProblem.tsx";
import { focusField } from "./focusField.ts";

interface FieldRowProps {
  field: FileFieldState;
  rules: FieldRules;
  item: FieldItem;
  index: number;
  disabled?: boolean;
  /** Gets a sentence for screen readers. */
  onMoved(announcement: string): void;
}

const Up = /* @__PURE__ */ icon("M6 15l6-6 6 6");
const Down = /* @__PURE__ */ icon("M6 9l6 6 6-6");
const Grip = /* @__PURE__ */ icon("M9 6v0m6 0v0M9 12v0m6 0v0M9 18v0m6 0v0");
const Crop = /* @__PURE__ */ icon("M6 2v16h16M2 6h16v16");

const loadCropper = (): Promise<typeof import("../Cropper/Cropper.tsx")> => import("../Cropper/Cropper.tsx");

const loadDragging = (): Promise<typeof import("./dragRow.ts")> => import("./dragRow.ts");
const loadNothing = async (): Promise<undefined> => undefined;

function LazyCropper(props: CropperProps): ReactNode {
  const cropper = useLoaded(loadCropper);
  return cropper.data ? <cropper.data.Cropper {...props} /> : <ServerProblem of={cropper} />;
}

/** One of the user's files. Unless files are combined, its result takes its place. */
export function FieldRow({ field, rules, item, index, disabled, onMoved }: FieldRowProps): ReactElement {
  const t = useFieldStrings();
  const { id, file, upload, place, crop, isCropping, error, result } = item;
  const name = file.name || (result?.files[0]?.name ?? "");
  const total = field.items.length;
  const dragRow = useLoaded(total > 1 ? loadDragging : loadNothing).data?.dragRow;
  const common = { variant: "ghost", size: "small", disabled } as const;

  function move(to: number): void {
    if (to < 0 || to >= total) return;
    field.move(id, to);
    onMoved(t("field.moved", { name, position: to + 1, total }));
  }

  function moveButton(direction: "up" | "down", to: number): ReactElement {
    function press({ currentTarget }: MouseEvent<HTMLElement>): void {
      move(to);
      // An element that moves in the page loses the focus.
      requestAnimationFrame(() => currentTarget.focus());
    }
    const label = t(`field.${direction}`, { name });
    return (
      <Button
        {...common}
        icon={to < index ? Up : Down}
        label={label}
        aria-disabled={!field.items[to]}
        onClick={press}
      />
    );
  }

  function remove(event: MouseEvent): void {
    focusField(event.currentTarget);
    field.remove(id);
  }

  const buttons = (
    <>
      {crop && (upload?.previewUrl || upload?.loadThumbnail) && !isCropping && (
        <Button
          {...common}
          icon={Crop}
          label={t("field.crop", { name })}
          onClick={(event) => {
            focusField(event.currentTarget);
            field.editCrop(id);
          }}
        />
      )}
      {total > 1 && moveButton("up", index - 1)}
      {total > 1 && moveButton("down", index + 1)}
      <Button {...common} icon={X} label={t("row.remove", { name })} onClick={remove} />
    </>
  );
  // Other uploads are deleted as soon as their job succeeds.
  const { previewUrl, loadThumbnail } = ((rules.combine || isCropping) && upload) || {};
  return (
    <li className="fw-file" data-sortable={total > 1 || undefined} onPointerDown={(event) => dragRow?.(event, move)}>
      <FieldLine
        source={{ name, size: file.size, previewUrl, loadThumbnail }}
        place={place}
        result={result}
        grip={dragRow && <Grip className="fw-icon fw-grip" />}
      >
        {buttons}
      </FieldLine>
      {error && !isCropping && <FieldProblem {...{ field, error, disabled }} itemId={id} />}
      {isCropping && <LazyCropper {...{ field, item, disabled }} ratio={rules.aspectRatio ?? 1} />}
    </li>
  );
}
