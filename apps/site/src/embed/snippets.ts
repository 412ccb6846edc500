export interface EmbedSettings {
  widget: "field" | "converter" | "preview";
  /** Empty for any file. */
  accept: string;
  /** Empty for any format. */
  to: string;
  /** For the field: one file, several joined into one, or several apart. */
  count: "" | "combine" | "multiple";
  /** For the field. Empty for no limit. */
  maxBytes: string;
  /** Empty to follow the page. */
  theme: "" | "dark" | "light";
  /** Empty for English. */
  locale: string;
}

export const DEFAULT_SETTINGS: EmbedSettings = {
  widget: "field",
  accept: "",
  to: "pdf",
  count: "combine",
  maxBytes: "2000000",
  theme: "",
  locale: "",
};

interface WidgetProps {
  name?: string;
  accept?: string;
  to?: string;
  combine?: boolean;
  multiple?: boolean;
  maxBytes?: number;
  required?: boolean;
}

/** The live widget and both snippets take their props from here, so they cannot differ. */
export function propsOf({ widget, accept, to, count, maxBytes }: EmbedSettings): WidgetProps {
  const files = { accept: accept || undefined, to: to || undefined };
  if (widget !== "field") return widget === "converter" ? files : {};
  const limit = Number(maxBytes) || undefined;
  return { name: "file", ...files, ...(count && { [count]: true }), maxBytes: limit, required: true };
}

function attributes(values: object, spell: (name: string, value: unknown) => string): string {
  const given = Object.entries(values).filter(([, value]) => value);
  return given.map(([name, value]) => ` ${value === true ? name : spell(name, value)}`).join("");
}

const inHtml = (name: string, value: unknown): string =>
  `${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}="${value}"`;
const inJsx = (name: string, value: unknown): string =>
  `${name}=${typeof value === "string" ? `"${value}"` : `{${value}}`}`;

const HTML_BODIES = {
  field: (given: string): string => `<form method="post" enctype="multipart/form-data">
  <label for="file">Your files</label>
  <filewright-field id="file"${given}></filewright-field>
  <button>Send</button>
</form>`,
  converter: (given: string): string => `<filewright-converter${given}></filewright-converter>`,
  preview: (given: string): string => `<input id="chooser" type="file" aria-label="File to show">
<filewright-preview id="preview"${given}></filewright-preview>
<script type="module">
  document.querySelector("#chooser").addEventListener("change", ({ target }) => {
    document.querySelector("#preview").file = target.files[0];
  });
</script>`,
};

const COMPONENTS = { field: "FileField", converter: "Converter", preview: "Preview" };

const JSX_BODIES = {
  field: (given: string): string => `<form method="post" encType="multipart/form-data">
  <label htmlFor="file">Your files</label>
  <FileField id="file"${given} />
  <button>Send</button>
</form>`,
  converter: (given: string): string => `<Converter${given} />`,
  preview:
    (): string => `<input type="file" aria-label="File to show" onChange={({ target }) => setFile(target.files?.[0])} />
<Preview file={file} />`,
};

export const SNIPPETS = {
  HTML(origin: string, settings: EmbedSettings): string {
    const { widget, theme, locale } = settings;
    return `<script type="module" src="${origin}/embed.js"></script>
${HTML_BODIES[widget](attributes({ ...propsOf(settings), theme, locale }, inHtml))}`;
  },

  React(origin: string, settings: EmbedSettings): string {
    const { widget, theme, locale } = settings;
    const hasState = widget === "preview";
    return `"use client";
import { createClient } from "filewright/sdk";
import { ${COMPONENTS[widget]}, FilewrightProvider } from "filewright/react-widgets";
import "filewright/react-widgets/styles.css";
${hasState ? 'import { useState } from "react";\n' : ""}
const client = createClient({ baseUrl: "${origin}" });

export function Example() {${hasState ? "\n  const [file, setFile] = useState<File>();" : ""}
  return (
    <FilewrightProvider client={client}${attributes({ theme, locale }, inJsx)}>
${JSX_BODIES[widget](attributes(propsOf(settings), inJsx)).replace(/^/gm, "      ")}
    </FilewrightProvider>
  );
}`;
  },
};
