import { FolderPlus } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";

interface FolderButtonProps {
  onFiles: (files: File[]) => void;
  disabled?: boolean;
}

/** The file dialog takes either files or a folder, so folders need an input of their own. */
export function FolderButton({ onFiles, disabled }: FolderButtonProps): ReactElement {
  const t = useStrings(TOOL_STRINGS);
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={input}
        type="file"
        hidden
        {...{ webkitdirectory: "true" }}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      <Button variant="ghost" size="small" icon={FolderPlus} disabled={disabled} onClick={() => input.current?.click()}>
        {t("archive.folder")}
      </Button>
    </>
  );
}
