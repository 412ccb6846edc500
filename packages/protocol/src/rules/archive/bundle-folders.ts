import { splitName } from "../../formats/index.ts";
import { uniqueNamer } from "../unique-names.ts";
import { safePath } from "./safe-path.ts";
import { windowsPath } from "./windows-names.ts";

/**
 * Among the results of several jobs, the files of each archive go into a folder that is named after it. `archives` has
 * the archive's name for each job that extracted one.
 */
export function withArchiveFolders<Output extends { name: string; job_id: string | null }>(
  outputs: Output[],
  archives: Map<string, string>,
): Output[] {
  const jobIds = new Set(outputs.flatMap(({ job_id }) => job_id ?? []));
  if (jobIds.size < 2) return outputs;
  const unique = uniqueNamer();
  const places = new Map<string | null, { folder: string; ownFolder: string }>();
  for (const id of jobIds) {
    const archive = archives.get(id);
    if (archive === undefined) continue;
    const { stem } = splitName(archive.slice(archive.lastIndexOf("/") + 1));
    // The temporary extension makes a number go at the end of a name such as "v1.final".
    const folder = unique(`${windowsPath(safePath(stem) || "archive")}.zip`).slice(0, -".zip".length);
    places.set(id, { folder, ownFolder: `${stem}/` });
  }
  // An archive that contains only a folder of its own name needs no second folder around it.
  for (const { job_id, name } of outputs) {
    const place = places.get(job_id);
    if (place && !name.startsWith(place.ownFolder)) place.ownFolder = "";
  }
  return outputs.map((output) => {
    const place = places.get(output.job_id);
    return place ? { ...output, name: `${place.folder}/${output.name.slice(place.ownFolder.length)}` } : output;
  });
}
