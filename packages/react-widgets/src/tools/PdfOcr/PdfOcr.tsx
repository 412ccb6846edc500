import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { BatchTool, type BatchToolProps, type RowParts } from "../BatchTool/BatchTool.tsx";
import { TranscriptView } from "../TranscriptView/TranscriptView.tsx";

const parts: RowParts = ({ files: [result] }) => ({
  children: result?.name.endsWith(".txt") && <TranscriptView file={result} />,
});

/** Turns scans and pictures into searchable PDFs or text. */
export function PdfOcr(props: BatchToolProps): ReactElement {
  useFilewright("<PdfOcr>");
  return <BatchTool {...props} tool="ocr" parts={parts} />;
}
