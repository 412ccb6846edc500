import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";
import { Configurator } from "../embed/Configurator.tsx";
import { Link } from "../routing/Link.tsx";

export default function EmbedPage(): ReactElement {
  return (
    <Page shape="wide" title="Put it on your own site" tabTitle="Embed" lead="Set it up, try it, and copy the code.">
      <Configurator />
      <p>
        The HTML needs nothing else. For React, <Link to="/docs/embedding#install">install the package</Link> first. The
        manual has <Link to="/docs/embedding">every option</Link>, and the <a href="/storybook/">widget catalogue</a>{" "}
        shows every widget in every state.
      </p>
    </Page>
  );
}
