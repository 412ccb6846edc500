import { FolderPlus } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";

interface FolderButtonProps {
  onFiles: (files: File[]) => void;
  emptyFolders?: boolean;
  disabled?: boolean;
}

/** The file dialog takes either files or a folder, so folders need an input of their own. */
export function FolderButton({ onFiles, emptyFolders, disabled }: FolderButtonProps): ReactElement {
  const t = useStrings(TOOL_STRINGS);
  const input = useRef<HTMLInputElement>(null);

  /** An input reports no empty folders. The newer dialog does, but only Chromium has it, and not in every frame. */
  async function choose(): Promise<void> {
    const { showDirectoryPicker } = window as { showDirectoryPicker?: () => Promise<FileSystemDirectoryHandle> };
    if (!emptyFolders || !showDirectoryPicker) return input.current?.click();
    try {
      const folder = await showDirectoryPicker();
      onFiles(await (await import("../../hooks/folderFiles.ts")).chosenFolderFiles(folder));
    } catch (error) {
      if ((error as Error).name !== "AbortError") input.current?.click();
    }
  }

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
      <Button variant="ghost" size="small" icon={FolderPlus} disabled={disabled} onClick={choose}>
        {t("archive.folder")}
      </Button>
    </>
  );
}
