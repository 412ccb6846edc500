import { composeStories, setProjectAnnotations } from "@storybook/react-vite";
import { describe, expect, onTestFinished, test } from "vitest";
import preview from "../../../.storybook/preview.tsx";
import { axeViolations } from "./render.tsx";

setProjectAnnotations(preview);

const modules = import.meta.glob("../src/**/*.stories.tsx", { eager: true });

describe.each(Object.values(modules).map((module) => [module.default.title, module]))("%s", (_title, module) => {
  test.each(Object.entries(composeStories(module)))("%s plays and passes axe", async (_name, story) => {
    const canvasElement = document.body.appendChild(document.createElement("div"));
    onTestFinished(() => canvasElement.remove());
    await story.run({ canvasElement });

    for (const theme of ["dark", "light"]) {
      for (const root of canvasElement.querySelectorAll("[data-fw-theme]")) root.setAttribute("data-fw-theme", theme);
      expect(await axeViolations(canvasElement)).toEqual([]);
    }
  });
});
