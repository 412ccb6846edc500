import "@filewright/react-widgets/styles.css";
import "@filewright/react-widgets/account.css";
import "@filewright/react-widgets/site.css";
import "./styles/index.css";
import { createClient } from "@filewright/sdk";
import { StrictMode, startTransition } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { BrowserRouter } from "react-router";
import { App } from "./App.tsx";
import { reloadIfRedeployed } from "./routing/chunks.ts";
import { ErrorBoundary } from "./routing/ErrorBoundary.tsx";
import { loadPage } from "./routing/load-page.tsx";

const client = createClient({ baseUrl: location.origin, where: "auto", detectSessionInUrl: true });
const container = document.getElementById("root") as HTMLElement;
const app = (
  <StrictMode>
    <ErrorBoundary>
      <BrowserRouter>
        <App client={client} />
      </BrowserRouter>
    </ErrorBoundary>
  </StrictMode>
);

addEventListener("vite:preloadError", reloadIfRedeployed);
if (import.meta.env.PROD) {
  addEventListener("load", () => {
    navigator.serviceWorker
      ?.register("/sw.js")
      .catch((error) => console.error("Service worker registration failed:", error));
  });
}

function renderWithoutHydration(): void {
  createRoot(container).render(app);
}

function hydrate(): void {
  startTransition(() => void hydrateRoot(container, app));
}

// Prerendered markup stays on screen until its page's code has loaded.
if (container.firstElementChild) loadPage(location.pathname).then(hydrate, renderWithoutHydration);
else renderWithoutHydration();
