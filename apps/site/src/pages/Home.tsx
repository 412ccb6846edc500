import { Converter } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Offered } from "../components/Offered.tsx";
import { Page } from "../components/Page.tsx";
import { Section } from "../components/Section.tsx";
import { ToolCards } from "../components/ToolCards.tsx";
import { useSlots } from "../components/useSlots.tsx";
import { Figures } from "../home/Figures.tsx";
import { Link } from "../routing/Link.tsx";
import { TOOL_GROUPS } from "../tool-pages/tool-page.ts";
import { useToolCards } from "../tool-pages/useToolCards.ts";

const FIELD = '<filewright-field name="cv" to="pdf" combine max-bytes="2000000" required></filewright-field>';

export default function HomePage(): ReactElement {
  const tools = useToolCards();
  return (
    <>
      <Page
        shape="tool"
        title="Convert your files"
        tabTitle="Filewright: convert documents, images, audio and video"
        lead="Documents, images, audio, video, ebooks, fonts and archives, with nothing to install."
      >
        <Offered tool="convert">
          <Converter {...useSlots()} />
        </Offered>
      </Page>
      <Section title="Every tool in one place" lead="Convert, shrink, edit, merge, capture, transcribe and pack.">
        {TOOL_GROUPS.filter((title) => tools.some(({ group }) => group === title)).map((title) => (
          <div key={title} className="tool-group">
            <h3>{title}</h3>
            <ToolCards tools={tools.filter(({ group }) => group === title)} />
          </div>
        ))}
      </Section>
      <Section
        title="In numbers"
        lead={
          <>
            Counted on this installation. See <Link to="/convert">all its formats</Link>.
          </>
        }
      >
        <Figures />
      </Section>
      {tools.some(({ tool }) => tool === "convert") && (
        <Section
          title="Put it on your own site"
          lead={
            <>
              This field turns whatever your visitors have into one PDF under 2 MB.{" "}
              <Link to="/embed">Try it and copy the code</Link>, or use <Link to="/docs/sdk">the SDK for the API</Link>.
            </>
          }
        >
          <div className="example">
            <div className="sample">
              <pre>{FIELD}</pre>
            </div>
          </div>
        </Section>
      )}
    </>
  );
}
