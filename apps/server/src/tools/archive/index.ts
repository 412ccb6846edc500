import { type Entry, totalSize } from "@filewright/protocol/rules/archive/entry";
import { safePath } from "@filewright/protocol/rules/archive/safe-path";
import { ensureContains } from "@filewright/protocol/rules/archive/verify";
import { renamed } from "@filewright/protocol/rules/output-name";
import { ServiceError } from "../../errors.ts";
import { archivesEngine, LIGHT_PACKING_BYTES } from "../../families/archive/engines/archives/index.ts";
import { surveyArchive } from "../../families/archive/inspect.ts";
import { packFiles } from "../../families/archive/pipeline/pack.ts";
import { ensure } from "../../families/family.ts";
import type { Tool } from "../tool.ts";

const FORMATS_WITH_PASSWORD = ["zip", "7z"];
const MAX_PATH_BYTES = 4000;

/** Names the archive after its only file, or after the folder that contains all its files. */
async function nameFor(entries: AsyncIterable<Entry>, format: string): Promise<string> {
  let only: { top: string; isFile: boolean } | undefined;
  for await (const { name, kind } of entries) {
    const [top = ""] = name.split("/");
    if (only && only.top !== top) return `archive.${format}`;
    only = { top, isFile: kind === "file" && top === name };
  }
  return only?.isFile ? renamed(only.top, format) : `${only?.top}.${format}`;
}

export const archiveTool: Tool<"archive"> = {
  name: "archive",
  engines: [archivesEngine],

  admit({ inputs, options: { format, password, paths, folders = [] }, settings }) {
    if (inputs.length === 0 && !folders.some(safePath)) {
      throw new ServiceError("invalid_request", "The archive tool takes at least 1 file or folder, but got none.", {
        visitor_text: "Add a file or a folder first.",
      });
    }
    if (password && !FORMATS_WITH_PASSWORD.includes(format)) {
      const message = `${format.toUpperCase()} archives cannot have a password. Choose ZIP or 7z, or leave it out.`;
      throw new ServiceError("invalid_request", message);
    }
    if (password && /\p{Cc}/u.test(password)) {
      throw new ServiceError("invalid_request", "A password cannot hold line breaks or control characters.");
    }
    if (paths && paths.length !== inputs.length) {
      throw new ServiceError(
        "invalid_request",
        `There are ${paths.length} paths for ${inputs.length} files. Give one for each.`,
      );
    }
    if ([...(paths ?? []), ...folders].some((path) => Buffer.byteLength(path) > MAX_PATH_BYTES)) {
      throw new ServiceError("limit_exceeded", "A path is too long for an archive. Use fewer folders.");
    }
    const size = totalSize(inputs);
    const count = inputs.length + folders.length;
    if (count > settings.FILEWRIGHT_MAX_ARCHIVE_ENTRIES || size > settings.FILEWRIGHT_MAX_UNPACKED_BYTES) {
      throw new ServiceError("limit_exceeded", "These files are past the limit for one archive. Make several.");
    }
    return size <= LIGHT_PACKING_BYTES ? "light" : "heavy";
  },

  async run({ inputs, options: { format, password, paths, folders = [] }, workspace }) {
    const files = inputs.map(({ name, path, size }, index) => ({ name: paths?.[index] || name, path, size }));
    const { path, entries } = await packFiles(workspace, { files, folders }, format, password);

    const started = performance.now();
    const facts = await surveyArchive(workspace, { path, format, password }, true);
    ensure(facts.format === format, `it is not a real ${format.toUpperCase()} file`);
    ensureContains(facts, { files: inputs.length, bytes: totalSize(inputs) });
    ensure(facts.encrypted || !password || totalSize(inputs) === 0, "its password was not applied");
    workspace.note({ verifyMs: performance.now() - started });

    return [{ path, format, name: await nameFor(entries, format) }];
  },
};
