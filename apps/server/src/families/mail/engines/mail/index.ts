import { join } from "node:path";
import { MAIL_FORMATS, warning } from "@filewright/protocol/catalogue";
import { type Engine, LOSS, type Route, type Step, type StepOutput } from "../../../engine.ts";
import { MAIL_NEEDS, MAIL_READER, readMail } from "./client.ts";

async function convert({ input, target, ends, options, workspace }: Step): Promise<StepOutput[]> {
  const { folder, lacksPictures } = await readMail(workspace, input.path, {
    task: target.id === "eml" ? "eml" : "html",
    format: input.facts.format,
    encoding: options.encoding,
    keeps_layout: ends.target.id === "html" || !["text", "ebook"].includes(ends.target.kind),
  });
  if (lacksPictures) workspace.warn(warning("linked_pictures_lost"));
  return [{ path: join(folder, "output") }];
}

const route = { loss: LOSS.none, options: ["encoding"], warm: MAIL_READER, convert } satisfies Partial<Route>;

export const mailEngine: Engine = {
  id: "mail",
  name: "Python's email, nh3 and css-inline",
  licence: "PSF-2.0 AND MIT AND BSD-2-Clause",
  needs: MAIL_NEEDS,
  routes: [
    { ...route, from: MAIL_FORMATS.map(({ id }) => id), to: ["html"] },
    { ...route, from: ["msg", "tnef"], to: ["eml"] },
  ],
};
