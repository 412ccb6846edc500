import { Alert, Button, Converter, FileField, Preview, Root, useStrings } from "@filewright/react-widgets";
import { type FormEvent, type ReactElement, useState } from "react";
import { type EmbedSettings, propsOf } from "./snippets.ts";

const NO_STRINGS = {};

function FieldStage({ settings }: { settings: EmbedSettings }): ReactElement {
  const { bytes } = useStrings(NO_STRINGS);
  const [sent, setSent] = useState("");

  function showWhatIsSent(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const files = new FormData(event.currentTarget).getAll("file") as File[];
    setSent(files.map(({ name, size }) => `${name} (${bytes(size)})`).join(", "));
  }

  return (
    <form onSubmit={showWhatIsSent}>
      <Root className="fw-card fw-stack">
        <label className="fw-label" htmlFor="file">
          Your files
        </label>
        <FileField id="file" {...propsOf(settings)} onChange={() => setSent("")} />
        <div>
          <Button type="submit" variant="primary">
            Send
          </Button>
        </div>
        {sent && <Alert tone="success">Your server would get {sent}.</Alert>}
      </Root>
    </form>
  );
}

function PreviewStage(): ReactElement {
  const [file, setFile] = useState<File>();
  return (
    <Root className="fw-card fw-stack">
      <input type="file" aria-label="File to show" onChange={({ target }) => setFile(target.files?.[0])} />
      <Preview file={file} />
    </Root>
  );
}

/** The chosen widget, at work. */
export function Stage({ settings }: { settings: EmbedSettings }): ReactElement {
  if (settings.widget === "field") return <FieldStage settings={settings} />;
  if (settings.widget === "preview") return <PreviewStage />;
  return <Converter {...propsOf(settings)} storageKey={false} />;
}
