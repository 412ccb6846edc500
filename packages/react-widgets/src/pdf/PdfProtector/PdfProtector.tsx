import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { BatchTool, type BatchToolProps } from "../../tools/BatchTool/BatchTool.tsx";
import { ProtectForm } from "./ProtectForm.tsx";

/** Gives PDFs a password and restrictions. */
export function PdfProtector(props: BatchToolProps): ReactElement {
  useFilewright("<PdfProtector>");
  // A password that is being typed must be checked before any file gets it.
  const autoStart = props.autoStart && props.showOptions === false;
  return <BatchTool {...props} autoStart={autoStart} tool="protect" form={ProtectForm} />;
}
