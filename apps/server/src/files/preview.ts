import { readFile } from "node:fs/promises";
import PQueue from "p-queue";
import { ServiceError } from "../errors.ts";
import type { Workspace } from "../sandbox/workspace.ts";
import type { Service } from "../service.ts";
import { known } from "../tools/tool.ts";

const PREVIEW_OPTIONS = { width: 320, height: 320, pages: "1" };

/** Makes small JPEGs of uploads, one at a time, so that a dropped folder's thumbnails leave room for jobs. */
export function createPreviewer(service: Service): (id: string, signal: AbortSignal) => Promise<Buffer> {
  const { settings, files, uploads, sandbox, installation } = service;
  const line = new PQueue({ concurrency: 1 });

  return async (id, signal) => {
    const none = new ServiceError("not_found", "This file has no preview.");
    if (!(await uploads.describe(id)).preview) throw none;
    const render = async (workspace: Workspace): Promise<Buffer> => {
      const source = known(await uploads.stage(await files.get(id), workspace));
      const [picture] = await installation.converter.convert(workspace, source, "jpeg", PREVIEW_OPTIONS);
      if (!picture) throw none;
      return readFile(picture.path);
    };
    return line.add(() => {
      const either = AbortSignal.any([signal, AbortSignal.timeout(settings.FILEWRIGHT_TIME_LIMIT)]);
      return sandbox.inWorkspace({ signal: either, lowPriority: true }, render);
    });
  };
}
