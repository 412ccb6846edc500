import { ImagePlus } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { STAMP_STRINGS } from "../../strings/stamp.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PICTURE_TYPES } from "./usePicture.ts";

interface PictureButtonProps {
  file?: File;
  isBroken?: boolean;
  onChoose(file: File): void;
}

export function PictureButton({ file, isBroken, onChoose }: PictureButtonProps): ReactElement {
  const t = useStrings(STAMP_STRINGS);
  const input = useRef<HTMLInputElement>(null);
  return (
    <div className="fw-stack fw-picture-choice">
      <Button icon={ImagePlus} onClick={() => input.current?.click()}>
        {t("stamper.choosePicture")}
      </Button>
      <input
        ref={input}
        type="file"
        form=""
        hidden
        accept={PICTURE_TYPES}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) onChoose(currentTarget.files[0]);
          currentTarget.value = "";
        }}
      />
      {file && <p className="fw-note">{file.name}</p>}
      {isBroken && <Alert tone="error">{t("stamper.badPicture")}</Alert>}
    </div>
  );
}
