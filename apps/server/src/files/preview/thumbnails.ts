import { readFile } from "node:fs/promises";
import { known } from "../../tools/tool.ts";
import { type Requester, ShortWork } from "../short-work.ts";
import type { PreviewContext } from "./context.ts";

const OPTIONS = { width: 320, height: 320, pages: "1" };

/**
 * Makes small JPEGs of uploads and results, one at a time for a caller, so that a dropped folder's thumbnails leave
 * room for jobs. A file without a look gives undefined.
 */
export function createThumbnailer(
  context: PreviewContext,
): (id: string, requester: Requester) => Promise<Buffer | undefined> {
  const { files, uploads, sandbox, quota, installation } = context;
  const { converter } = installation;
  const work = new ShortWork(sandbox, quota, 1, { lowPriority: true });

  return async (id, viewer) => {
    const file = await files.get(id);
    if (file.kind === "bundle") return undefined;
    // A thumbnail's URL has no credentials, so the uploader's warm engines read the file.
    const requester = { ...viewer, tenant: file.tenant ?? file.caller };
    const { facts } = await uploads.findingsOf(file, requester);
    if (!facts || facts.locked || !converter.offers(facts).some(({ target }) => target.id === "jpeg")) return undefined;
    return work.run(requester, file.size, async (workspace) => {
      // Read again, since a result has only now got its findings.
      const source = known(await uploads.stage(await files.get(id), workspace, requester));
      const [picture] = await converter.convert(workspace, source, "jpeg", OPTIONS);
      return picture && readFile(picture.path);
    });
  };
}
