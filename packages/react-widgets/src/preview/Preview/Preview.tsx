import { isFilewrightError } from "@filewright/sdk";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { PasswordInput } from "../../convert/TaskRow/PasswordInput.tsx";
import { ServerProblem } from "../../convert/Workbench/ServerProblem.tsx";
import { useLatest } from "../../hooks/useLatest.ts";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { classes } from "../../primitives/classes.ts";
import { Root } from "../../primitives/Root/Root.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { PREVIEW_STRINGS } from "../../strings/preview.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { PageViewer } from "../PageViewer/PageViewer.tsx";
import css from "../preview.css?inline";
import { Media } from "./Media.tsx";
import { PageText } from "./PageText.tsx";
import { idOrContent, type PreviewSource, usePreview } from "./usePreview.ts";

export interface PreviewProps {
  /** An upload, a result, or the id of either. A `File` is uploaded, and deleted when it is no longer shown. */
  file?: PreviewSource | null;
  /** Opens a protected file. Without it, the user is asked. */
  password?: string;
  /** The file could not be opened, or is gone. */
  onError?: (error: unknown) => void;
  className?: string;
}

function OneFile({ source, password, onError }: PreviewProps & { source: string | Blob }): ReactNode {
  const t = useStrings(PREVIEW_STRINGS);
  const preview = usePreview(source, password);
  const { data, error, loading, checkFile } = preview;
  const [typed, setTyped] = useState("");
  const report = useLatest(onError);
  useEffect(() => void (error && report.current?.(error)), [error, report]);

  // It stays while a password is checked, so that it keeps the focus.
  if (isFilewrightError(error, "password_required", "wrong_password")) {
    return (
      <>
        <Alert tone={error.code === "wrong_password" ? "error" : "info"}>{t.error(error)}</Alert>
        <PasswordInput value={typed} onChange={setTyped} onUnlock={() => preview.unlock(typed)} />
        {loading && <Spinner size="small" />}
      </>
    );
  }
  if (loading) return <Spinner />;
  // A file of the page can be uploaded again.
  if (isFilewrightError(error, "not_found") && typeof source === "string") {
    return <Alert tone="warning">{t("preview.gone")}</Alert>;
  }
  if (!data) return <ServerProblem of={preview} />;
  if (data.kind === "none") return <Alert>{t("preview.none")}</Alert>;
  if (data.kind === "pages") {
    const renderText = (page: number, scale: number): ReactNode => <PageText preview={data} {...{ page, scale }} />;
    return <PageViewer preview={data} onPageError={checkFile} renderOverlay={renderText} />;
  }
  return <Media preview={data} onError={checkFile} />;
}

/** Shows a file: the pages of any document, or a picture, sound or video. Without a file it is empty. */
export function Preview({ file, className, ...rest }: PreviewProps): ReactElement {
  useFilewright("<Preview>");
  const source = file ? idOrContent(file) : undefined;
  // Counts the files, since a `Blob` cannot be a key.
  const [shown, setShown] = useState({ source, key: 0 });
  if (shown.source !== source) setShown({ source, key: shown.key + 1 });
  return (
    <Root className={classes("fw-stack", className)}>
      <Sheet css={css} />
      {shown.source && <OneFile key={shown.key} {...rest} source={shown.source} />}
    </Root>
  );
}
