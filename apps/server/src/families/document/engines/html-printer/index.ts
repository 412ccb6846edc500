import { join } from "node:path";
import { splitName, warning } from "@filewright/protocol/catalogue";
import { CHROMIUM_NEEDS } from "../../../../platform/sandbox/chromium-needs.ts";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { nodeCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { type Engine, type Excerpt, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { printInBrowser, SVG_BROWSER } from "../../../picture/svg/browser.ts";
import { hasFeature } from "../../facts.ts";
import { READER_NEEDS, readablePath } from "../../inspect/index.ts";
import { DOCUMENT_FONTS } from "../../output/fonts.ts";
import { titleOf } from "../../output/title.ts";
import type { PrinterRequest } from "./print.worker.ts";

const PRINTER: WarmProgram = {
  id: "html-printer",
  command: nodeCommand("families/document/engines/html-printer/print.worker.ts"),
};

async function convert({ input, options, workspace }: Step): Promise<StepOutput[]> {
  const request: PrinterRequest = { title: titleOf(input), paper: options.page_size };
  const { folder } = await workspace.call(PRINTER, request, { input: await readablePath(workspace, input, options) });
  return [{ path: join(folder, "output") }];
}

const article: Excerpt = {
  from: "html",
  option: "article",
  async cut({ input, options, workspace }) {
    const request: PrinterRequest = { article: true };
    const path = await readablePath(workspace, input, options);
    const { result: isFound, folder } = await workspace.call<boolean>(PRINTER, request, { input: path });
    if (!isFound) workspace.warn(warning("article_not_found"));
    return isFound ? join(folder, "output") : path;
  },
};

async function printSvg({ input, workspace }: Step): Promise<StepOutput[]> {
  return [{ path: await printInBrowser(workspace, input.path, factsOf("picture", input), splitName(input.name).stem) }];
}

export const htmlPrinter: Engine = {
  id: "html-printer",
  name: "Chromium (offline) and Readability",
  licence: "BSD-3-Clause AND Apache-2.0",
  needs: joinNeeds(CHROMIUM_NEEDS, READER_NEEDS, DOCUMENT_FONTS),
  excerpts: [article],
  routes: [
    {
      from: ["html"],
      to: ["pdf"],
      loss: LOSS.slight,
      options: ["encoding", "page_size"],
      losses: (facts) => (hasFeature(facts, "scripts") ? [warning("scripts_not_run")] : []),
      warm: PRINTER,
      convert,
    },
    {
      from: ["svg", "svgz"],
      to: ["pdf"],
      loss: LOSS.slight,
      preferred: true,
      when: (facts) => facts.family === "picture" && Boolean(facts.needsBrowser),
      warm: SVG_BROWSER,
      convert: printSvg,
    },
  ],
};
