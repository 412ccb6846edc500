import { ToolWidget } from "@filewright/react-widgets";
import type { FormatGroup } from "@filewright/sdk";
import type { ReactElement } from "react";
import { usePairs } from "../catalogue/usePairs.ts";
import { Features } from "../components/Features.tsx";
import { FormatList } from "../components/FormatList.tsx";
import { Offered } from "../components/Offered.tsx";
import { Page } from "../components/Page.tsx";
import { PairLinks } from "../components/PairLinks.tsx";
import { Section } from "../components/Section.tsx";
import { ToolCards } from "../components/ToolCards.tsx";
import { useSlots } from "../components/useSlots.tsx";
import { Link } from "../routing/Link.tsx";
import { TOOL_PAGES } from "../tool-pages/index.ts";
import type { ToolPage } from "../tool-pages/tool-page.ts";
import { useToolCards } from "../tool-pages/useToolCards.ts";

const OTHER_TOOLS = 4;

function FamilyFormats({ family }: { family: FormatGroup }): ReactElement {
  return (
    <Section title="Formats">
      <FormatList family={family} />
      <PairLinks pairs={usePairs().filter((pair) => pair.family === family)} />
    </Section>
  );
}

function ToolPageView({
  path,
  label,
  tool,
  lead,
  features,
  manual,
  widget,
  family,
  addsMarks,
}: ToolPage): ReactElement {
  const slots = useSlots();
  const tools = useToolCards();
  const index = tools.findIndex((other) => other.path === path);
  const following = [...tools.slice(index + 1), ...tools.slice(0, Math.max(index, 0))];
  return (
    <>
      <Page shape="tool" title={label} lead={lead}>
        <Offered tool={tool} addsMarks={addsMarks}>
          {widget ? widget(slots) : <ToolWidget tool={tool} {...slots} />}
        </Offered>
      </Page>
      <Section
        title="Good to know"
        lead={
          <>
            The manual has <Link to={`/docs/${manual}`}>every option and limit</Link>.
          </>
        }
      >
        <Features features={Object.entries(features).map(([title, text]) => ({ title, text }))} />
      </Section>
      {family && <FamilyFormats family={family} />}
      {following.length > 0 && (
        <Section title="More tools">
          <ToolCards tools={following.slice(0, OTHER_TOOLS)} />
        </Section>
      )}
    </>
  );
}

export async function pageAt(path: string): Promise<ReactElement | undefined> {
  const page = TOOL_PAGES.find((candidate) => candidate.path === path);
  if (!page?.pdfWidget) return page && <ToolPageView {...page} />;
  const Widget = (await import("../tool-pages/pdf-widgets.ts")).PDF_WIDGETS[page.pdfWidget];
  return <ToolPageView {...page} widget={(slots) => <Widget {...slots} />} />;
}
