import { ARCHIVE_FORMATS, TOOL_OPTIONS } from "@filewright/protocol/catalogue";
import { isSmall } from "../../families/archive/cost.ts";
import { emptyArchive } from "../../families/archive/index.ts";
import { packArchive } from "../../families/archive/pack.ts";
import { unpackArchive } from "../../families/archive/unpack.ts";
import { ARCHIVE_NEEDS, ARCHIVE_WORKER } from "../../families/archive/worker.ts";
import { factsOf } from "../../families/facts.ts";
import { type Engine, LOSS, type Step, type StepOutput } from "../engine.ts";

/** What the slowest compressor packs in a few seconds. */
export const LIGHT_PACKING_BYTES = 8 * 2 ** 20;
const UNPACKING_SHARE = 0.25;

async function repack({ input, target, options: { password, encoding }, workspace }: Step): Promise<StepOutput[]> {
  const { format, contents } = factsOf("archive", input);
  const entries = await unpackArchive(
    workspace.reportingTo({ progress: (fraction) => workspace.progress(fraction * UNPACKING_SHARE) }),
    { path: input.path, format, password },
    { name: input.name, encoding, expectedBytes: contents?.bytes, keepsLinks: target.id.startsWith("tar") },
  );
  if (entries.length === 0) throw emptyArchive();
  const packing = workspace.reportingTo({
    progress: (fraction) => workspace.progress(UNPACKING_SHARE + fraction * (1 - UNPACKING_SHARE)),
  });
  return [{ path: await packArchive(packing, entries, target.id) }];
}

export const archivesEngine: Engine = {
  id: "archives",
  name: "libarchive, 7-Zip and UnRAR",
  licence: "BSD-2-Clause AND LGPL-2.1-or-later AND LicenseRef-UnRAR",
  needs: ARCHIVE_NEEDS,
  routes: [
    {
      from: ARCHIVE_FORMATS.map(({ id }) => id),
      to: TOOL_OPTIONS.archive.format.choices.map(({ value }) => value),
      loss: LOSS.none,
      options: ["password", "encoding"],
      cost: (file) => (isSmall(factsOf("archive", file), LIGHT_PACKING_BYTES) ? "light" : "heavy"),
      warm: ARCHIVE_WORKER,
      convert: repack,
    },
  ],
};
