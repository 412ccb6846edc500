import type { TaskInput } from "@filewright/sdk";
import { useSignal } from "@preact/signals-react";
import { useSignals } from "@preact/signals-react/runtime";
import { ArrowDown, ArrowUp, GripVertical } from "lucide-react";
import type { DragEvent, MouseEvent, ReactElement } from "react";
import { Row } from "../../convert/Workbench/Row.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { InputFields } from "./InputFields.tsx";
import { InputLine, type InputListProps } from "./InputLine.tsx";
import css from "./SortableList.css?inline";

/** A job's input files. The user orders them by dragging or with buttons. */
export function SortableList({ task, inputs, busy }: InputListProps): ReactElement {
  useSignals();
  const t = useStrings(TOOL_STRINGS);
  const dragged = useSignal<TaskInput | null>(null);
  const over = useSignal<string | null>(null);
  /** While a row is draggable, text in its fields cannot be selected with the pointer. */
  const typing = useSignal(false);
  const announcement = useSignal("");

  function move({ id, name }: TaskInput, index: number): void {
    if (busy || index < 0 || index >= inputs.length) return;
    task.moveInput(id, index);
    announcement.value = t("merge.moved", { name, position: index + 1, total: inputs.length });
  }

  function hover(event: DragEvent, { id }: TaskInput): void {
    if (!dragged.value) return;
    event.preventDefault();
    over.value = id;
  }

  function moveButton(input: TaskInput, direction: "up" | "down", index: number): ReactElement {
    const press = ({ currentTarget }: MouseEvent<HTMLElement>): void => {
      move(input, index);
      // An element that moves in the page loses the focus.
      requestAnimationFrame(() => document.activeElement === document.body && currentTarget.focus());
    };
    return (
      <Button
        variant="ghost"
        size="small"
        icon={direction === "up" ? ArrowUp : ArrowDown}
        label={t(`merge.${direction}`, { name: input.name })}
        aria-disabled={busy || !inputs[index]}
        onClick={press}
      />
    );
  }

  return (
    <>
      <ol className="fw-rows fw-sortable">
        {inputs.map((input, index) => (
          <Row
            key={input.id}
            index={index}
            name={input.name}
            draggable={!busy && !typing.value}
            data-over={(over.value === input.id && dragged.value?.id !== input.id) || undefined}
            onPointerDown={({ target }) => {
              typing.value = target instanceof HTMLInputElement;
            }}
            onDragStart={(event) => {
              event.dataTransfer.effectAllowed = "move";
              // Safari does not start a drag without data.
              event.dataTransfer.setData("application/x-filewright-row", input.id);
              dragged.value = input;
            }}
            onDragEnter={(event) => hover(event, input)}
            onDragOver={(event) => hover(event, input)}
            onDrop={() => dragged.value && move(dragged.value, index)}
            onDragEnd={() => {
              dragged.value = null;
              over.value = null;
            }}
          >
            <GripVertical className="fw-icon" />
            <InputLine task={task} input={input} busy={busy}>
              <InputFields task={task} input={input} busy={busy} />
              {moveButton(input, "up", index - 1)}
              {moveButton(input, "down", index + 1)}
            </InputLine>
          </Row>
        ))}
      </ol>
      <Sheet css={css} />
      <span className="fw-hidden" aria-live="polite">
        {announcement.value}
      </span>
    </>
  );
}
