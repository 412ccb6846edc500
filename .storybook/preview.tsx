import "../packages/react-widgets/src/styles/styles.css";
import "../packages/react-widgets/src/styles/account.css";
import "../packages/react-widgets/src/styles/site.css";
import "./preview.css";
import type { Preview, StoryContext } from "@storybook/react-vite";
import { type ReactElement, type ReactNode, useState } from "react";
import { FilewrightProvider, LOCALES, Root } from "../packages/react-widgets/src/exports/core.ts";
import { standInClient } from "../packages/react-widgets/test/standIn/client.ts";

function Page({ context, children }: { context: StoryContext; children: ReactNode }): ReactElement {
  const [client] = useState(context.parameters.client ?? standInClient);
  const { theme, locale } = context.globals;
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
  parameters: { layout: "fullscreen", options: { storySort: { order: ["Convert", "Tools", "*", "Primitives"] } } },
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
