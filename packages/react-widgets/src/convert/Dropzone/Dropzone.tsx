import type { ReactElement } from "react";
import { type DropzoneOptions, useDropzone } from "../../hooks/useDropzone.ts";
import { useRootProps } from "../../primitives/Root/Root.tsx";
import { DropArea, type DropAreaProps } from "./DropArea.tsx";

export interface DropzoneProps extends DropzoneOptions, Omit<DropAreaProps, "dropzone"> {
  className?: string;
}

/** Takes files by drop, paste or dialog, folders included. It uploads nothing. */
export function Dropzone({ className, hint, compact, sources, ...options }: DropzoneProps): ReactElement {
  const dropzone = useDropzone(options);
  const dropProps = dropzone.getRootProps();
  return (
    <div {...dropProps} {...useRootProps("fw-stack", className, dropProps.ref)}>
      <DropArea dropzone={dropzone} hint={hint} compact={compact} sources={sources} />
    </div>
  );
}
