import { MANUAL } from "virtual:manual";
import { TOOL_CARDS } from "virtual:tool-cards";
import type { SitePage } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { createClient } from "@filewright/sdk";
import { renderToString } from "react-dom/server";
import { StaticRouter } from "react-router";
import { App } from "./App.tsx";
import { PAIRS } from "./catalogue/pairs.ts";
import { loadPage, sourceOf } from "./routing/load-page.tsx";
import { ROUTES } from "./routing/routes.ts";
import { TOOL_PAGES } from "./tool-pages/index.ts";

export interface Rendered {
  head: string;
  body: string;
  /** The modules that the page loads, from the site's folder. */
  sources: string[];
}

export const PAGES: SitePage[] = [
  ...ROUTES.filter(({ path }) => !/[:*]/.test(path)).map(({ path, unlisted }) => ({
    path,
    indexed: !unlisted,
    tool: TOOL_CARDS.find((tool) => tool.path === path)?.tool,
  })),
  ...PAIRS.map(({ path, from, to }) => ({
    path,
    indexed: true,
    tool: "convert" as const,
    pair: { from: formatOf(from).id, to: formatOf(to).id },
  })),
  ...MANUAL.map(({ path }) => ({ path, indexed: true })),
];

/** A page as it is on every installation: the client makes no request here. */
export async function render(path: string): Promise<Rendered> {
  await loadPage(path);
  const markup = renderToString(
    <StaticRouter location={path}>
      <App client={createClient({ where: "auto" })} />
    </StaticRouter>,
  );
  if (markup.includes("<!--$!-->")) throw new Error(`${path} could not be prerendered.`);
  const texts = MANUAL.filter((entry) => entry.path === path).map(({ file }) => `../../docs/${file}`);
  const widgets = TOOL_PAGES.some((page) => page.path === path && page.pdfWidget)
    ? ["src/tool-pages/pdf-widgets.ts"]
    : [];
  // React puts the title and the meta tags first.
  const bodyStart = markup.indexOf("<div");
  return {
    head: markup.slice(0, bodyStart),
    body: markup.slice(bodyStart),
    sources: [sourceOf(path), ...texts, ...widgets],
  };
}
