import type { MediaFacts } from "@filewright/protocol/rules/media/facts";
import { damagedFile, ServiceError } from "../../../errors.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import type { Candidate } from "../../family.ts";
import { callMediaProgram, mediaProgram } from "../read/media-program.ts";
import { identify } from "./identify.ts";

type Findings = Omit<MediaFacts, "family" | "format">;

const INSPECTOR = mediaProgram("media-inspector", "families/media/inspect/file_facts.py");

export async function inspectMedia(file: Candidate, workspace: Workspace): Promise<MediaFacts> {
  if (file.head.toString("latin1", 0, 4) === "ADIF") {
    const message = "This AAC file has the old ADIF layout, which is unsupported. Export it again, as M4A.";
    throw new ServiceError("unsupported_conversion", message);
  }
  const label = file.format.id.toUpperCase();
  const { result: found } = await callMediaProgram<Findings>(workspace, INSPECTOR, file.path);
  if (found?.unreadable && !found.video && found.audios.length === 0) {
    const message = `This ${label} file is copy-protected or damaged, or its codec is unsupported. Export it again from the program that made it.`;
    throw new ServiceError("damaged_file", message, { format: label });
  }
  if (!found || found.duration <= 0) throw damagedFile(label);

  const { video, otherVideos = [] } = found;
  const limit = workspace.settings.FILEWRIGHT_MAX_MEGAPIXELS;
  if (video && [video, ...otherVideos].some(({ width, height }) => width * height > limit * 1e6)) {
    throw new ServiceError("limit_exceeded", `This video's frames pass the limit of ${limit} megapixels.`, { limit });
  }
  return { ...found, family: "media", format: identify(found, file), width: video?.width, height: video?.height };
}
