import { createClient } from "@filewright/sdk";
import { hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { renderWidget } from "../../../test/render.tsx";
import { FilewrightProvider } from "../../provider/FilewrightProvider.tsx";
import { Root } from "./Root.tsx";

function themeOn(outer, inner, theme = undefined) {
  const { container } = renderWidget(
    <div style={outer}>
      <div style={inner}>
        <Root />
      </div>
    </div>,
    { theme },
  );
  return container.querySelector(".fw").dataset.fwTheme;
}

test("a widget has the look of what is behind it before it is first painted, unless it has a theme", () => {
  const cases = [
    ["light", {}, {}],
    ["dark", { background: "#111" }, {}],
    ["light", { background: "#111", color: "#eee", colorScheme: "dark" }, { background: "#fff" }],
    ["dark", { background: "oklch(0.21 0.03 264)" }, { background: "#ffffff10" }],
    ["light", { background: "#000" }, { background: "oklch(0.98 0 none)" }],
    ["dark", { background: "color(display-p3 0.1 0.1 0.2)" }, {}],
    ["light", { background: "#000" }, { background: "lab(95 -2 3)" }],
    ["dark", { background: "#fff" }, { background: "linear-gradient(#024, #000)", color: "#fff" }],
    ["dark", { colorScheme: "dark", color: "CanvasText" }, {}],
  ];
  expect(cases.map(([, outer, inner]) => themeOn(outer, inner))).toEqual(cases.map(([theme]) => theme));
  expect(themeOn({ background: "#111" }, {}, "light")).toBe("light");
});

test("server markup has the page's colours, hydrates without a mismatch, and follows the page's switch", async () => {
  const widget = (
    <FilewrightProvider client={createClient()}>
      <Root className="fw-card">
        <Root className="fw-card" />
      </Root>
    </FilewrightProvider>
  );
  const page = document.body.appendChild(document.createElement("div"));
  page.style.cssText = "background: #111; color: rgb(1, 222, 3)";
  page.innerHTML = renderToString(widget);
  const cards = [...page.querySelectorAll(".fw")];
  const surfaces = () => cards.map((card) => getComputedStyle(card).backgroundColor);
  expect(getComputedStyle(cards[1])).toMatchObject({ color: "rgb(1, 222, 3)", backgroundColor: "rgba(0, 0, 0, 0)" });

  const errors = vi.spyOn(console, "error");
  const root = hydrateRoot(page, widget, { onRecoverableError: console.error });
  onTestFinished(() => {
    root.unmount();
    page.remove();
    errors.mockRestore();
  });
  await expect.poll(surfaces).toEqual(["rgb(22, 26, 35)", "rgb(22, 26, 35)"]);
  page.style.background = "#fff";
  await expect.poll(surfaces).toEqual(["rgb(255, 255, 255)", "rgb(255, 255, 255)"]);
  expect(errors).not.toHaveBeenCalled();
});
