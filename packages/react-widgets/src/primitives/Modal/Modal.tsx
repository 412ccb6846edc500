import { type ReactElement, type ReactNode, useEffect, useId, useRef } from "react";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { Button } from "../Button/Button.tsx";
import { X } from "../icons.tsx";
import { useRootProps } from "../Root/Root.tsx";

export interface ModalProps {
  open: boolean;
  title: ReactNode;
  /** Called on Escape, the close button and a click outside. */
  onClose: () => void;
  className?: string;
  children?: ReactNode;
}

/** A native `<dialog>`: it keeps the focus inside, and gives it back when it closes. */
export function Modal({ open, title, onClose, className, children }: ModalProps): ReactElement {
  const t = useStrings(CORE_STRINGS);
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    const element = dialog.current;
    if (!open || !element) return;
    element.showModal();
    element.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => element.close();
  }, [open]);

  return (
    <dialog
      {...useRootProps("fw-modal", className, dialog)}
      aria-labelledby={open ? titleId : undefined}
      onCancel={(event) => {
        // A file input inside also sends `cancel`, when its dialog is dismissed.
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => event.target === dialog.current && onClose()}
    >
      {open && (
        <div className="fw-stack">
          <div className="fw-cluster">
            <h2 id={titleId} className="fw-title fw-grow">
              {title}
            </h2>
            <Button variant="ghost" size="small" icon={X} label={t("close")} onClick={onClose} />
          </div>
          {children}
        </div>
      )}
    </dialog>
  );
}
