import type { ReactElement } from "react";
import { TOOLS } from "../catalogue/tools.ts";
import { WIDGETS } from "../catalogue/widgets.tsx";
import { Page } from "../components/Page.tsx";
import { useSlots } from "../components/useSlots.tsx";

function ToolPage({ tool }: { tool: (typeof TOOLS)[number] }): ReactElement {
  return (
    <Page shape="tool" title={tool.label} lead={tool.summary}>
      {WIDGETS[tool.path].render(useSlots())}
    </Page>
  );
}

export async function pageAt(path: string): Promise<ReactElement | undefined> {
  const tool = TOOLS.find((candidate) => candidate.path === path);
  return tool && <ToolPage tool={tool} />;
}
