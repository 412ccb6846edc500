import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { CombineTool, type CombineToolProps } from "../CombineTool/CombineTool.tsx";
import { MergeList } from "./MergeList.tsx";

/** Joins PDFs, pictures and office files into one PDF, in the order and with the pages that the user chooses. */
export function PdfMerger(props: CombineToolProps): ReactElement {
  useFilewright("<PdfMerger>");
  const t = useStrings(TOOL_STRINGS);
  return (
    <CombineTool
      hint={t("merge.hint")}
      {...props}
      tool="merge"
      startText={t("merge.start")}
      resultText={t("merge.result")}
      defaultFormat="pdf"
      InputList={MergeList}
    />
  );
}
