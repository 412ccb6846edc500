import type { ReactElement } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { CORE_STRINGS } from "../../strings/core.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { BatchTool, type BatchToolProps, type RowParts } from "../BatchTool/BatchTool.tsx";
import { FileTree } from "./FileTree.tsx";

/** Unpacks archives and shows their tree, from which one file or all can be downloaded. */
export function ArchiveExtractor(props: BatchToolProps): ReactElement {
  useFilewright("<ArchiveExtractor>");
  const t = useStrings(TOOL_STRINGS);
  const core = useStrings(CORE_STRINGS);

  const parts: RowParts = ({ status, files }, { save }) => ({
    downloadText: files.length > 1 ? core("list.downloadAll") : undefined,
    children:
      status === "succeeded" &&
      (files.length ? <FileTree files={files} onSave={(file) => save([file])} /> : <Alert>{t("extract.empty")}</Alert>),
  });

  return <BatchTool hint={t("extract.hint")} {...props} tool="extract" startText={t("extract.start")} parts={parts} />;
}
