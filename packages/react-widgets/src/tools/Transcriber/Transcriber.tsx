import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { TOOL_STRINGS } from "../../strings/tools.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { BatchTool, type BatchToolProps, type RowParts } from "../BatchTool/BatchTool.tsx";
import { TranscriptView } from "../TranscriptView/TranscriptView.tsx";
import { useLanguageChoice } from "../useLanguageChoice.ts";

const parts: RowParts = ({ files: [result] }) => ({ children: result && <TranscriptView file={result} /> });

/** Writes down the speech in audio and video, and shows the text to copy or download. */
export function Transcriber({ accept = ["audio", "video"], ...props }: BatchToolProps): ReactElement {
  useFilewright("<Transcriber>");
  const t = useStrings(TOOL_STRINGS);
  const adapt = useLanguageChoice(props.options?.language);
  return (
    <BatchTool
      otherFiles="convert"
      {...props}
      {...{ accept, adapt, parts }}
      tool="transcribe"
      startText={t("transcribe.start")}
    />
  );
}
