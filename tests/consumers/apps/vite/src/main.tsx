import { Converter, FilewrightProvider } from "@filewright/react-widgets";
import "@filewright/react-widgets/styles.css";
import { createClient, type Progress, type Result } from "@filewright/sdk";
import { type ReactElement, StrictMode, useState, version } from "react";
import { createRoot } from "react-dom/client";

const baseUrl = "https://convert.example";
const client = createClient({ baseUrl });

function save({ files }: Result): void {
  files[0].save();
}

/** The SDK alone, with no widget. */
function OwnInput(): ReactElement {
  const [steps, setSteps] = useState<string[]>([]);
  const note = (step: string): void => setSteps((earlier) => [...new Set([...earlier, step])]);

  async function convert(file: File): Promise<void> {
    const { signal } = new AbortController();
    const onProgress = ({ phase }: Progress): void => note(phase);
    const { files, warnings } = await client.convert(file, { to: "pdf", onProgress, signal });
    note(`${warnings.length} warnings`);
    await files[0].save();
  }

  return (
    <label>
      To PDF
      <input type="file" onChange={({ target }) => target.files && convert(target.files[0])} />
      <output>{steps.join(", ")}</output>
    </label>
  );
}

const onDevice = createClient({ where: "device", device: () => import("@filewright/device") });

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <h1>React {version}</h1>
    {location.search === "?device" ? (
      <FilewrightProvider client={onDevice}>
        <Converter accept="images" to="webp" onResult={save} />
      </FilewrightProvider>
    ) : (
      <FilewrightProvider client={client}>
        <Converter accept="images" to="webp" onResult={save} />
      </FilewrightProvider>
    )}
    <OwnInput />
  </StrictMode>,
);
