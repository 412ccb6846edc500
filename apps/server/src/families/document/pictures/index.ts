import { stat } from "node:fs/promises";
import { join } from "node:path";
import { pythonCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import { removeLocationWithSharp } from "../../picture/engines/sharp/client.ts";
import { readablePath } from "../inspect/index.ts";

/** It uses Pillow and the document reader's modules. */
const WORKER: WarmProgram = {
  id: "office-pictures",
  command: pythonCommand("families/document/pictures/worker.py"),
  pythonPath: ["families/shared/embedded-pictures"],
};

export interface PictureSetting {
  /** At the size at which the document shows the picture. */
  dpi: number;
  quality: number;
}

export interface Repacked {
  path: string;
  size: number;
  /** Only where a picture was scaled down. */
  dpi?: number;
}

export interface OfficePackage {
  hasLocations: boolean;
  isSigned: boolean;
  /** Writes the file again with the same protection. Only its pictures change, and without a setting only their locations. */
  repack(setting?: PictureSetting): Promise<Repacked>;
}

/** A copy of an office file that is no ZIP file, without the metadata of its photos. Undefined if they have none. */
export async function withoutPhotoMetadata(
  workspace: Workspace,
  { path, facts }: StagedFile,
): Promise<{ path: string; isSigned: boolean } | undefined> {
  const request = {
    task: "clean_photos",
    format: facts.format,
    megapixels: workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS,
  };
  type Reply = { is_changed: boolean; is_signed: boolean };
  const { result, folder } = await workspace.call<Reply>(WORKER, request, { input: path });
  return result.is_changed ? { path: join(folder, "output"), isSigned: result.is_signed } : undefined;
}

/** Opens a document that is a ZIP file for work on its pictures. Only those of Word, PowerPoint and Excel can be reduced. */
export async function openPackage(
  workspace: Workspace,
  file: StagedFile,
  options: { password?: string; keep_metadata?: boolean },
): Promise<OfficePackage> {
  const { format, encrypted } = factsOf("document", file);
  const input = await readablePath(workspace, file, options);
  const common = { format, megapixels: workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS };
  type Listing = { photos: { name: string; format: string }[]; is_signed: boolean };
  const listing = await workspace.call<Listing>(WORKER, { ...common, task: "list_photos" }, { input });

  const cleaned: Record<string, string> = {};
  const mustEncode: string[] = [];
  for (const photo of options.keep_metadata ? [] : listing.result.photos) {
    const { result, path } = await removeLocationWithSharp(workspace, join(listing.folder, photo.name), photo.format);
    if (result === "removed") cleaned[photo.name] = path;
    if (result === "unknown") mustEncode.push(photo.name);
  }

  return {
    hasLocations: Object.keys(cleaned).length + mustEncode.length > 0,
    isSigned: listing.result.is_signed,
    async repack(setting) {
      const password = encrypted && options.password;
      const request = { ...common, ...setting, task: "repack", must_encode: mustEncode, password };
      const { result, folder } = await workspace.call<{ is_scaled: boolean }>(WORKER, request, { ...cleaned, input });
      const path = join(folder, "output");
      return { path, size: (await stat(path)).size, dpi: result.is_scaled ? setting?.dpi : undefined };
    },
  };
}
