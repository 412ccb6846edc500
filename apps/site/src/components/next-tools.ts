import type { NextTool } from "@filewright/react-widgets";
import { TOOL_PAGES } from "../tool-pages/index.ts";
import type { ToolPage } from "../tool-pages/tool-page.ts";
import { carried } from "./CarriedFiles.tsx";

type Suits = NonNullable<ToolPage["suits"]>;
type Step = [path: string, label: string, suits?: Suits];

const HOME: Pick<ToolPage, "path" | "tool" | "suits" | "oneAtATime"> = { path: "/", tool: "convert" };

const isPdf: Suits = ({ format }) => format === "pdf";
const becomesPages: Suits = ({ family }) => family === "documents" || family === "images";

/** The pages that a result can go on to, most wanted first. By default a page's own `suits` decides. */
const STEPS: Step[] = [
  ...TOOL_PAGES.flatMap(({ path, nextLabel }): Step[] => (nextLabel ? [[path, nextLabel]] : [])),
  ["/unlock-pdf", "Unlock this", (result) => Boolean(result.locked) && isPdf(result)],
  ["/protect-pdf", "Protect this", isPdf],
  ["/sign-pdf", "Fill and sign this", isPdf],
  ["/organize-pdf", "Organize this", isPdf],
  ["/rotate-pdf", "Rotate this", isPdf],
  ["/split-pdf", "Split this", isPdf],
  ["/merge-pdf", "Merge this", becomesPages],
  ["/watermark-pdf", "Watermark this", isPdf],
  ["/page-numbers", "Number its pages", isPdf],
  ["/redact-pdf", "Redact this", isPdf],
  ["/pdf-ocr", "Make this searchable"],
  ...TOOL_PAGES.flatMap(({ path, family: own }): Step[] =>
    own ? [[path, "Convert this", ({ family }) => family === own]] : [],
  ),
  ["/", "Convert this", ({ family }) => Boolean(family) && !TOOL_PAGES.some((page) => page.family === family)],
  ["/video-transcriber", "Transcribe this", ({ family }) => family === "audio" || family === "video"],
  ["/extract-archive", "Extract this"],
  ["/create-archive", "Put this in an archive", () => true],
];

/** The site's tools for a result of the page at `current`. Each passes the files to its own page. */
export function nextTools(current: string, navigate: (path: string) => void): NextTool[] {
  return STEPS.flatMap(([path, label, suits]) => {
    const page = [HOME, ...TOOL_PAGES].find((each) => each.path === path);
    if (!page || path === current) return [];
    const onSelect: NextTool["onSelect"] = (files) => {
      carried.set(path, files);
      navigate(path);
    };
    return {
      tool: page.tool,
      label,
      accept: suits ?? page.suits,
      multiple: !page.oneAtATime,
      onSelect,
    };
  });
}
