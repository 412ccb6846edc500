import { type ReactElement, useEffect, useRef } from "react";
import { useLatest } from "../../hooks/useLatest.ts";
import type { Tone } from "../../provider/context.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { Alert } from "../Alert/Alert.tsx";
import { Button } from "../Button/Button.tsx";
import { X } from "../icons.tsx";
import { useRootProps } from "../Root/Root.tsx";

export interface ToastMessage {
  id: number;
  message: string;
  tone: Tone;
}

const AUTO_CLOSE_MS = 4000;

function Toast({ message, tone, onClose }: ToastMessage & { onClose: () => void }): ReactElement {
  const t = useStrings(CORE_STRINGS);
  const close = useLatest(onClose);
  useEffect(() => {
    const timer = setTimeout(() => close.current(), AUTO_CLOSE_MS);
    return () => clearTimeout(timer);
  }, [close]);
  return (
    <Alert tone={tone} action={<Button variant="ghost" size="small" icon={X} label={t("close")} onClick={onClose} />}>
      {message}
    </Alert>
  );
}

export function Toaster({ toasts, onClose }: { toasts: ToastMessage[]; onClose: (id: number) => void }): ReactElement {
  const stack = useRef<HTMLDivElement>(null);
  // Only an element in the top layer can appear above an open dialog.
  useEffect(() => void stack.current?.togglePopover?.(true), []);
  return (
    <div {...useRootProps("fw-toaster", undefined, stack)} popover="manual">
      {toasts.map((toast) => (
        <Toast key={toast.id} {...toast} onClose={() => onClose(toast.id)} />
      ))}
    </div>
  );
}
