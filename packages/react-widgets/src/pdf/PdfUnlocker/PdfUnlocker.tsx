import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { BatchTool, type BatchToolProps } from "../../tools/BatchTool/BatchTool.tsx";

/** Removes the password and restrictions of PDFs. Each row asks for its own file's password. */
export function PdfUnlocker(props: BatchToolProps): ReactElement {
  useFilewright("<PdfUnlocker>");
  return <BatchTool {...props} tool="unlock" />;
}
