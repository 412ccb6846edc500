import type { ToolOptions } from "@filewright/protocol";
import { renamed } from "@filewright/protocol/rules/output-name";
import { selectPages } from "@filewright/protocol/rules/page-range";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { placeStamp, stampTexts, turnedSize } from "@filewright/protocol/rules/stamp";
import { ServiceError } from "../../errors.ts";
import { factsOf } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { drawStamps, type Mark, measure, type Stamp, verifyMarks } from "../../families/pdf/engines/stamp/client.ts";
import { stampEngine } from "../../families/pdf/engines/stamp/index.ts";
import { openPdfPages } from "../pdf-input.ts";
import type { Tool } from "../tool.ts";
import { admitPdfAndPictures, checkIsPdfOrPicture, picturesOf } from "./inputs.ts";

const VISIBLE = /[^\s\p{C}\p{M}]/u;

function findProblem({ text, size, scale, box, tile }: ToolOptions<"stamp">, hasPicture: boolean): string | undefined {
  if (hasPicture && text) return "Give either a text or a picture to stamp, not both.";
  if (!hasPicture && !VISIBLE.test(text ?? "")) return "Give a text or a picture to stamp.";
  if (hasPicture && size) return "The option “size” is for text. Set a picture's size with “scale” or “box”.";
  if (size && scale) return "Give either “size” or “scale”, not both.";
  return box && tile ? "Give either “box” or “tile”, not both." : undefined;
}

function kindOf({ text, position }: ToolOptions<"stamp">): "Watermark" | "Header" | "Footer" {
  if (!text?.includes("{page}")) return "Watermark";
  return position?.startsWith("top") ? "Header" : "Footer";
}

/** Where the stamp is to be found. Of a tiled one, that is the tile in the middle of the page. */
function markOf(stamp: Stamp, page: Size): Mark {
  const [x, y] = (stamp.centres.length === 1 && stamp.centres[0]) || [page.width / 2, page.height / 2];
  const turned = turnedSize(stamp, stamp.angle);
  const [width, height] = [turned.width / page.width, turned.height / page.height];
  const box = { left: x / page.width - width / 2, top: y / page.height - height / 2, width, height };
  return { page: stamp.page, text: stamp.text, box };
}

export const stampTool: Tool<"stamp"> = {
  name: "stamp",
  engines: [stampEngine],
  checkInput: checkIsPdfOrPicture,

  admit(request) {
    const cost = admitPdfAndPictures(request);
    const problem = findProblem(request.options, request.inputs.length > 1);
    if (problem) throw new ServiceError("invalid_request", problem);
    return cost;
  },

  async run(run) {
    const { inputs, options, workspace } = run;
    const { password, font, bold, color } = options;
    const source = await openPdfPages(workspace, inputs[0], password);
    const count = source.facts.pages ?? 1;
    const numbers = [...new Set(selectPages(options.pages, count))].sort((one, other) => one - other);
    const texts = stampTexts(options, numbers, count);
    const [picture] = await picturesOf(run);
    const pdf = { path: source.path, password, pictures: picture && [picture.path] };
    const sizes = await measure(workspace, pdf, { texts, font, bold });
    workspace.progress(0.3);

    const placed = numbers.map((page, index) => {
      const [pageSize, content] = [sizes.pages[page - 1], picture ? factsOf("picture", picture) : sizes.texts[index]];
      ensure(pageSize && content, `page ${page} could not be read`);
      const placement = placeStamp(options, content, pageSize, page);
      return {
        stamp: { ...placement, page, text: texts[index] ?? "" },
        pageSize,
      };
    });
    const stamps = placed.map(({ stamp }) => stamp);
    const look = { font, bold, color, kind: kindOf(options) };
    const path = await drawStamps(workspace, pdf, { ...look, stamps });
    workspace.progress(0.8);

    const name = renamed(source.name, "pdf", options.text?.includes("{page}") ? "-numbered" : "-stamped");
    const result = await verifyRewritten(workspace, source, { path, name, password });
    const samples = placed.filter((_, index) => [0, placed.length >> 1, placed.length - 1].includes(index));
    const marks = options.opacity !== 0 ? samples.map(({ stamp, pageSize }) => markOf(stamp, pageSize)) : [];
    await verifyMarks(workspace, { path: result.path, password }, { marks });
    return [{ path: result.path, name, format: "pdf" }];
  },
};
