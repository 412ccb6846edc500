export interface EmbedSettings {
  /** Empty for any file. */
  accept: string;
  /** Empty to let the visitor choose. */
  to: string;
  theme: "dark" | "light";
  locale: string;
}

function attributes(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([name, value]) => value && ` ${name}="${value}"`)
    .join("");
}

export const SNIPPETS = {
  HTML: (origin: string, settings: EmbedSettings): string =>
    `<script type="module" src="${origin}/embed.js"></script>
<filewright-converter${attributes({ ...settings })}></filewright-converter>`,

  React: (origin: string, { accept, to, theme, locale }: EmbedSettings): string =>
    `import { createClient } from "filewright/sdk";
import { Converter, FilewrightProvider } from "filewright/react-widgets";
import "filewright/react-widgets/styles.css";

const client = createClient({ baseUrl: "${origin}" });

export const FileConverter = () => (
  <FilewrightProvider client={client}${attributes({ theme, locale })}>
    <Converter${attributes({ accept, to })} />
  </FilewrightProvider>
);`,
};
