import {
  AddByUrl,
  ClassicConverter,
  CloudExport,
  CloudImport,
  Counter,
  FilewrightProvider,
  useChosenWhere,
  useFilewright,
} from "@filewright/react-widgets";
import { BadgeCheck, Code, Files, ShieldCheck } from "lucide-react";
import type { ReactElement } from "react";
import { type Feature, Features } from "../components/Features.tsx";
import { Page } from "../components/Page.tsx";

const FEATURES: Feature[] = [
  {
    icon: Files,
    title: "Many formats",
    text: "Documents, images, audio and video, recognized by content and not by name.",
  },
  {
    icon: ShieldCheck,
    title: "Data security",
    text: "Files are deleted after conversion: when you remove them, or else when they expire.",
  },
  { icon: BadgeCheck, title: "Checked results", text: "Each result is opened again and compared with your file." },
  { icon: Code, title: "An API for developers", text: "All that this page does is open to your own code." },
];

const WHILE_LOADING = { totalConversions: 900_000_000, totalTb: 7056 };

export default function OldLandingPage(): ReactElement {
  const { client, theme, navigate, track } = useFilewright();
  // This page converts on the server, except for a visitor who has forbidden uploads.
  const where = useChosenWhere() === "device" ? "auto" : "server";
  return (
    <>
      <Page shape="tool" title="File Converter" lead="Choose one file and a format, then download the result.">
        <FilewrightProvider {...{ client, theme, navigate, where }} onAnalytics={track}>
          <ClassicConverter
            renderSources={(add) => (
              <>
                <AddByUrl onAdd={add} />
                <CloudImport onAdd={add} />
              </>
            )}
            renderResult={({ files }) => <CloudExport drives={["gdrive", "dropbox", "onedrive"]} files={files} />}
          />
        </FilewrightProvider>
        <Counter initial={WHILE_LOADING} />
      </Page>
      <section className="page section" aria-label="Features">
        <Features features={FEATURES} heading="h2" />
      </section>
    </>
  );
}
