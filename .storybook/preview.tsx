import "../packages/react-widgets/src/styles/styles.css";
import "../packages/react-widgets/src/styles/account.css";
import "../packages/react-widgets/src/styles/site.css";
import "./preview.css";
import type { FilewrightClient } from "@filewright/sdk";
import type { Preview, StoryContext } from "@storybook/react-vite";
import { lazy, type ReactElement, type ReactNode, useEffect, useState } from "react";
import { STORY_FINISHED } from "storybook/internal/core-events";
import { addons } from "storybook/preview-api";
import { configure } from "storybook/test";
import { FilewrightProvider, LOCALES, Root } from "../packages/react-widgets/src/index.ts";
import { standInClient } from "../packages/react-widgets/test/standIn/client.ts";
import { pasteableSource } from "./pasteable-source.ts";

// The default of one second is too short for a busy machine.
configure({ asyncUtilTimeout: 15_000 });

/** A built catalogue is served by the server itself. */
const SERVER = import.meta.env.DEV ? "http://localhost:5000" : location.href.replace(/\/storybook\/.*/, "");

function Page({ context, children }: { context: StoryContext; children: ReactNode }): ReactElement {
  const [client] = useState<FilewrightClient>(context.parameters.client ?? standInClient);
  const { theme, locale: chosen } = context.globals;
  // Play functions look for English texts, so the language changes once they have run.
  const [played, setPlayed] = useState(!context.playFunction || context.viewMode === "docs");
  useEffect(() => {
    const channel = addons.getChannel();
    const finish = (): void => setPlayed(true);
    channel.on(STORY_FINISHED, finish);
    return () => channel.off(STORY_FINISHED, finish);
  }, []);
  const locale = played ? chosen : "en";
  return (
    <FilewrightProvider client={client} theme={theme} locale={locale} navigate={() => {}}>
      <Root className="story-page" data-view={context.viewMode}>
        {children}
      </Root>
    </FilewrightProvider>
  );
}

const preview: Preview = {
  tags: ["autodocs"],
  parameters: {
    layout: "fullscreen",
    controls: { sort: "alpha" },
    docs: {
      page: lazy(() => import("./DocsPage.tsx")),
      controls: { sort: "alpha" },
      codePanel: true,
      source: {
        type: "dynamic",
        language: "jsx",
        transform: (_: string, story: StoryContext) => pasteableSource(story, SERVER),
      },
    },
    options: {
      storySort: { order: ["Introduction", "Field", "Convert", "Preview", "Tools", "PDF", "*", "Primitives"] },
    },
  },
  initialGlobals: { theme: "dark", locale: "en" },
  globalTypes: {
    theme: { description: "Theme", toolbar: { icon: "mirror", items: ["dark", "light", "auto"], dynamicTitle: true } },
    locale: {
      description: "Language",
      toolbar: {
        icon: "globe",
        items: Object.entries(LOCALES).map(([value, title]) => ({ value, title })),
        dynamicTitle: true,
      },
    },
  },
  decorators: [
    (Story, context) => (
      <Page context={context}>
        <Story />
      </Page>
    ),
  ],
};

export default preview;
