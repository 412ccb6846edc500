import { Converter, Field, FilewrightProvider, Root, Select, useFilewright } from "@filewright/react-widgets";
import { type ReactElement, useState } from "react";
import { CodeSample } from "./CodeSample.tsx";
import type { EmbedSettings } from "./snippets.ts";

const TARGETS: Record<string, string[]> = {
  "": ["pdf"],
  images: ["webp", "jpeg", "png", "pdf"],
  documents: ["pdf", "docx", "txt"],
  audio: ["mp3", "wav"],
  video: ["mp4", "webm", "gif", "mp3"],
};

const FAMILIES = { "": "Any file", images: "Images", documents: "Documents", audio: "Audio", video: "Video" };
const THEMES = { dark: "Dark", light: "Light" };
const LANGUAGES = {
  en: "English",
  ar: "Arabic",
  zh: "Chinese",
  fr: "French",
  de: "German",
  ja: "Japanese",
  pt: "Portuguese",
  es: "Spanish",
};

/** A working converter, and the code that makes the same one on another site. */
export function EmbedExample(): ReactElement {
  const { client, track } = useFilewright();
  const [settings, setSettings] = useState<EmbedSettings>({
    accept: "images",
    to: "webp",
    theme: "light",
    locale: "en",
  });
  const { accept, to, theme, locale } = settings;
  const targets = Object.fromEntries((TARGETS[accept] ?? []).map((id) => [id, id.toUpperCase()]));

  function choice(name: keyof EmbedSettings, label: string, choices: Record<string, string>): ReactElement {
    const choose = (value: string): void =>
      setSettings({ ...settings, [name]: value, ...(name === "accept" && { to: TARGETS[value]?.[0] ?? "" }) });
    return (
      <Field label={label}>
        {(control) => (
          <Select {...control} value={settings[name]} onChange={({ target }) => choose(target.value)}>
            {Object.entries(choices).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </Select>
        )}
      </Field>
    );
  }

  return (
    <div className="example">
      <Root className="example-settings">
        {choice("accept", "Files", FAMILIES)}
        {choice("to", "Result", { "": "Any format", ...targets })}
        {choice("theme", "Theme", THEMES)}
        {choice("locale", "Language", LANGUAGES)}
      </Root>
      <div className="example-stage" data-fw-theme={theme}>
        <FilewrightProvider client={client} theme={theme} locale={locale} onAnalytics={track}>
          <Converter accept={accept} to={to} storageKey={false} />
        </FilewrightProvider>
      </div>
      <CodeSample settings={settings} />
    </div>
  );
}
