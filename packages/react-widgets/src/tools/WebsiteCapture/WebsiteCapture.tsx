import type { ReactElement } from "react";
import { useTasks } from "../../hooks/useTasks.ts";
import { useFilewright } from "../../provider/useFilewright.ts";
import { UrlTool, type UrlToolProps } from "../UrlTool/UrlTool.tsx";
import type { AdaptOption } from "../useToolSettings.tsx";

export interface WebsiteCaptureProps extends UrlToolProps {
  /** Fixes the result's format. Without it the user chooses. */
  format?: "pdf" | "png" | "jpeg" | "md";
}

/** Saves a web page as a PDF, a picture or Markdown. */
export function WebsiteCapture({ format, ...props }: WebsiteCaptureProps): ReactElement {
  useFilewright("<WebsiteCapture>");
  const adapt: AdaptOption = (option, values) => {
    const chosen = values.format ?? "pdf";
    const isHidden: Record<string, unknown> = { format, pageSize: chosen !== "pdf", article: chosen !== "md" };
    return isHidden[option.name] ? undefined : option;
  };
  const options = format ? { ...props.options, format } : props.options;
  return <UrlTool {...props} options={options} tool={useTasks("capture", { ...props, options })} adapt={adapt} />;
}
