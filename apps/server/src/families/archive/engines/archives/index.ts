import { ARCHIVE_FORMATS, TOOL_DEFINITIONS } from "@filewright/protocol/catalogue";
import { FORMATS_WITH_PASSWORD } from "@filewright/protocol/rules/archive/packing";
import { type Engine, LOSS, type Step, type StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { isSmall } from "../../pipeline/cost.ts";
import { repackArchive } from "../../pipeline/pack.ts";
import { ARCHIVE_NEEDS, ARCHIVE_WORKER } from "./client.ts";

/** The slowest compressor packs this much in a few seconds. */
export const LIGHT_PACKING_BYTES = 8 * 2 ** 20;

async function repack({ input, target, options: { password, encoding }, workspace }: Step): Promise<StepOutput[]> {
  const { format, contents, encrypted } = factsOf("archive", input);
  const source = { path: input.path, format, password };
  const isProtected = encrypted && FORMATS_WITH_PASSWORD.includes(target.id);
  const options = { name: input.name, encoding, password: isProtected ? password : undefined };
  return [{ path: await repackArchive(workspace, source, target.id, options, contents) }];
}

export const archivesEngine: Engine = {
  id: "archives",
  name: "libarchive, 7-Zip and UnRAR",
  licence: "BSD-2-Clause AND LGPL-2.1-or-later AND LicenseRef-UnRAR",
  needs: ARCHIVE_NEEDS,
  routes: [
    {
      from: ARCHIVE_FORMATS.map(({ id }) => id),
      to: TOOL_DEFINITIONS.archive.options.format.choices.map(({ value }) => value),
      loss: LOSS.none,
      options: ["password", "encoding"],
      cost: (file) => (isSmall(factsOf("archive", file), LIGHT_PACKING_BYTES) ? "light" : "heavy"),
      warm: ARCHIVE_WORKER,
      convert: repack,
    },
  ],
};
