import { Field, FilewrightProvider, Root, Select, useFilewright } from "@filewright/react-widgets";
import { type ReactElement, useState } from "react";
import { CodeSample } from "./CodeSample.tsx";
import { Stage } from "./Stage.tsx";
import { DEFAULT_SETTINGS, type EmbedSettings, propsOf } from "./snippets.ts";

const TARGETS: Record<string, string[]> = {
  "": ["pdf"],
  images: ["webp", "jpeg", "png", "pdf"],
  documents: ["pdf", "docx", "txt"],
  audio: ["mp3", "wav"],
  video: ["mp4", "webm", "gif", "mp3"],
};

const FAMILIES = { "": "Any file", images: "Images", documents: "Documents", audio: "Audio", video: "Video" };
const WIDGETS = { field: "Form field", converter: "Converter", preview: "Preview" };
const SIZES = { "": "No limit", 500000: "500 kB", 2000000: "2 MB", 10000000: "10 MB" };
const THEMES = { "": "As the page", light: "Light", dark: "Dark" };
const LANGUAGES = {
  "": "English",
  ar: "Arabic",
  zh: "Chinese",
  fr: "French",
  de: "German",
  ja: "Japanese",
  pt: "Portuguese",
  es: "Spanish",
};

/** Sets one value, and then any other that no longer goes with it. */
function changed(before: EmbedSettings, name: keyof EmbedSettings, value: string): EmbedSettings {
  const settings = { ...before, [name]: value };
  const targets = TARGETS[settings.accept] ?? [];
  if (name === "accept" || (settings.widget === "field" && !settings.to)) settings.to = targets[0] ?? "";
  if (settings.count === "combine" && settings.to !== "pdf") settings.count = "";
  return settings;
}

/** A working widget, and the code that makes the same one on another site. */
export function Configurator(): ReactElement {
  const { client, track } = useFilewright();
  const [settings, setSettings] = useState(DEFAULT_SETTINGS);
  const { widget, accept, to, theme, locale } = settings;
  const isField = widget === "field";
  const targets = Object.fromEntries((TARGETS[accept] ?? []).map((id) => [id, id.toUpperCase()]));
  const counts = { "": "One", ...(to === "pdf" && { combine: "Many, joined" }), multiple: "Many, apart" };

  function choice(name: keyof EmbedSettings, label: string, choices: Record<string, string>): ReactElement {
    // An object lists keys that are numbers first, and the empty choice belongs at the top.
    const entries = Object.entries(choices).sort(([a], [b]) => Number(Boolean(a)) - Number(Boolean(b)));
    return (
      <Field label={label}>
        {(control) => (
          <Select
            {...control}
            value={settings[name]}
            onChange={({ target }) => setSettings(changed(settings, name, target.value))}
          >
            {entries.map(([value, text]) => (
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
        {choice("widget", "Widget", WIDGETS)}
        {widget !== "preview" && choice("accept", "Takes", FAMILIES)}
        {widget !== "preview" && choice("to", "Result", isField ? targets : { "": "Any format", ...targets })}
        {isField && choice("count", "Number of files", counts)}
        {isField && choice("maxBytes", "Largest size", SIZES)}
        {choice("theme", "Theme", THEMES)}
        {choice("locale", "Language", LANGUAGES)}
      </Root>
      <div className="example-stage" data-fw-theme={theme || undefined}>
        <FilewrightProvider client={client} theme="inherit" locale={locale || "en"} onAnalytics={track}>
          <Stage key={JSON.stringify(propsOf(settings))} settings={settings} />
        </FilewrightProvider>
      </div>
      <CodeSample settings={settings} />
    </div>
  );
}
