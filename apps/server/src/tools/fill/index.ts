import type { ToolOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { ServiceError } from "../../errors.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { fillForm, verifyMarks } from "../../families/pdf/engines/stamp/client.ts";
import { stampEngine } from "../../families/pdf/engines/stamp/index.ts";
import { openPdfPages } from "../pdf-input.ts";
import { admitPdfAndPictures, checkIsPdfOrPicture, picturesOf } from "../stamp/inputs.ts";
import type { Tool } from "../tool.ts";

const MAX_FIELDS_NAMED = 10;

function findProblem({ fields, texts, images, flatten }: ToolOptions<"fill">, pictures: number): string | undefined {
  const placed = new Set(images?.map(({ input = 1 }) => input));
  const missing = [...placed].find((input) => input > pictures);
  if (missing) return `The option “images” names input ${missing}, but there is no such file. The PDF is input 0.`;
  if (placed.size < pictures) return "Each picture needs a page and a box in the option “images”.";
  if (!fields && !texts && !images && !flatten) return "Give “fields”, “texts” or “images” to fill in, or “flatten”.";
  return undefined;
}

export const fillTool: Tool<"fill"> = {
  name: "fill",
  engines: [stampEngine],
  checkInput: checkIsPdfOrPicture,

  admit(request) {
    const cost = admitPdfAndPictures(request);
    const problem = findProblem(request.options, request.inputs.length - 1);
    if (problem) throw new ServiceError("invalid_request", problem);
    return cost;
  },

  async run(run) {
    const { inputs, options, workspace } = run;
    const { password, texts = [], images = [] } = options;
    const source = await openPdfPages(workspace, inputs[0], password);
    const items = [...texts, ...images];
    for (const { page } of items) selectPages(String(page), source.facts.pages ?? 1);
    const pictures = (await picturesOf(run)).map(({ path }) => path);
    const { path, result: filled } = await fillForm(workspace, { path: source.path, password, pictures }, options);
    workspace.progress(0.7);

    const name = renamed(source.name, "pdf", "-filled");
    const result = await verifyRewritten(workspace, source, { path, name, password });
    const expected = { marks: [...items, ...filled.marks], values: filled.values };
    await verifyMarks(workspace, { path: result.path, password }, expected);
    if (filled.dropsXfa && !options.flatten) workspace.warn(warning("pdf_form_logic_lost"));
    if (filled.uncalculated.length > 0) {
      const fields = filled.uncalculated.slice(0, MAX_FIELDS_NAMED).join(", ");
      const more = filled.uncalculated.length > MAX_FIELDS_NAMED ? ", …" : "";
      workspace.warn(warning("form_not_calculated", { fields: fields + more }));
    }
    return [{ path: result.path, name, format: "pdf" }];
  },
};
