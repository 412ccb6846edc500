import { totalSize } from "@filewright/protocol/rules/archive/entry";
import { archiveName, checkPacking, entriesToPack } from "@filewright/protocol/rules/archive/packing";
import { ensureContains } from "@filewright/protocol/rules/archive/verify";
import { archivesEngine, LIGHT_PACKING_BYTES } from "../../families/archive/engines/archives/index.ts";
import { surveyArchive } from "../../families/archive/inspect.ts";
import { packFiles } from "../../families/archive/pipeline/pack.ts";
import { ensure } from "../../families/family.ts";
import type { Tool } from "../tool.ts";

export const archiveTool: Tool<"archive"> = {
  name: "archive",
  engines: [archivesEngine],

  admit({ inputs, options, settings }) {
    checkPacking(inputs, options, {
      entries: settings.FILEWRIGHT_MAX_ARCHIVE_ENTRIES,
      bytes: settings.FILEWRIGHT_MAX_UNPACKED_BYTES,
    });
    return totalSize(inputs) <= LIGHT_PACKING_BYTES ? "light" : "heavy";
  },

  async run({ inputs, options, workspace }) {
    const { format, password } = options;
    const { path, entries } = await packFiles(workspace, entriesToPack(inputs, options), inputs, format, password);

    const started = performance.now();
    const facts = await surveyArchive(workspace, { path, format, password }, true);
    ensure(facts.format === format, `it is not a real ${format.toUpperCase()} file`);
    ensureContains(facts, { files: inputs.length, bytes: totalSize(inputs) });
    ensure(facts.encrypted || !password || totalSize(inputs) === 0, "its password was not applied");
    workspace.note({ verifyMs: performance.now() - started });

    return [{ path, format, name: await archiveName(entries, format) }];
  },
};
