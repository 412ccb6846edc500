import { composeStories, setProjectAnnotations } from "@storybook/react-vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { pasteableSource } from "../../../.storybook/pasteable-source.ts";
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

test("a story's code has a user's imports and props, and none of the stand-ins", () => {
  const sourceOf = (title, name) => {
    const stories = composeStories(Object.values(modules).find((module) => module.default.title === title));
    return pasteableSource({ title, args: stories[name].args }, "https://convert.example");
  };
  expect(sourceOf("Preview/Preview", "Document")).toBe(`import { createClient } from "filewright/sdk";
import { FilewrightProvider, Preview } from "filewright/react-widgets";
import "filewright/react-widgets/styles.css";

const client = createClient({ baseUrl: "https://convert.example" });

export function Example({ file }) {
  return (
    <FilewrightProvider client={client}>
      <Preview file={file} />
    </FilewrightProvider>
  );
}`);
  expect(sourceOf("Convert/Converter", "ImagesToWebp")).toMatch(
    /onResult=\{console\.log\}.*accept="images"\s+to="webp"/s,
  );
  expect(sourceOf("Primitives/Button", "IconOnly")).toMatch(
    /import \{ Download \} from "lucide-react".*icon=\{Download\}/s,
  );
});
