import type { Workspace } from "../../sandbox/workspace.ts";
import type { Candidate } from "../family.ts";
import type { PictureFacts } from "./facts.ts";
import { describeWithSharp } from "./sharp/index.ts";

export async function inspectPicture({ path, format }: Candidate, workspace: Workspace): Promise<PictureFacts> {
  return { family: "picture", format: format.id, ...(await describeWithSharp(workspace, path, format.id)) };
}
