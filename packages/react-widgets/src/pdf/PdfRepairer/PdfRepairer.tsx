import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { BatchTool, type BatchToolProps } from "../../tools/BatchTool/BatchTool.tsx";

/** Recovers the pages of damaged PDFs, and says which are lost. */
export function PdfRepairer(props: BatchToolProps): ReactElement {
  useFilewright("<PdfRepairer>");
  return <BatchTool {...props} tool="repair" />;
}
