import { FilewrightProvider, type LinkProps } from "@filewright/react-widgets";
import type { FilewrightClient } from "@filewright/sdk";
import { type ReactElement, useEffect } from "react";
import { Link, useNavigate } from "react-router";
import { announce } from "./analytics.ts";
import { Layout } from "./layout/Layout.tsx";
import { CurrentPage } from "./routing/CurrentPage.tsx";
import { routeAt } from "./routing/routes.ts";

/** An address that is no page of the site, such as the widget catalogue, is left to the browser. */
function RouterLink({ href, ...rest }: LinkProps): ReactElement {
  return <Link to={href} reloadDocument={!routeAt(href.replace(/[?#].*/, ""))} {...rest} />;
}

export function App({ client }: { client: FilewrightClient }): ReactElement {
  const navigate = useNavigate();
  useEffect(() => document.documentElement.setAttribute("data-ready", ""), []);
  return (
    <FilewrightProvider client={client} theme="inherit" Link={RouterLink} navigate={navigate} onAnalytics={announce}>
      <Layout>
        <CurrentPage />
      </Layout>
    </FilewrightProvider>
  );
}
