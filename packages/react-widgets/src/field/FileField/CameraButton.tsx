import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { useFieldStrings } from "../../strings/field.ts";

interface CameraButtonProps {
  capture: "user" | "environment" | false;
  disabled?: boolean;
  /** Shown instead where there is no touch screen. */
  children: ReactNode;
}

/** Android's file dialog often has no camera, so the field offers its own. The form control takes the input's photo. */
export function CameraButton({ capture, disabled, children }: CameraButtonProps): ReactNode {
  const t = useFieldStrings();
  const input = useRef<HTMLInputElement>(null);
  const [isTouch, setTouch] = useState(false);
  useEffect(() => setTouch(matchMedia("(pointer: coarse)").matches), []);
  if (!isTouch) return children;
  return (
    capture && (
      <>
        <input ref={input} type="file" accept="image/*" form="" capture={capture} hidden />
        <Button size="small" className="fw-camera" disabled={disabled} onClick={() => input.current?.click()}>
          {t("field.camera")}
        </Button>
      </>
    )
  );
}
