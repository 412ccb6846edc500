import { join } from "node:path";
import { safePath } from "@filewright/protocol/rules/archive/safe-path";
import { windowsNamer, windowsPath } from "@filewright/protocol/rules/archive/windows-names";
import { ServiceError } from "../../errors.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { ExtractedFile } from "../archive/pipeline/unpack.ts";
import { readMail } from "./engines/mail/client.ts";
import type { MailFacts } from "./facts.ts";

export function ensureAttachments({ attachments }: MailFacts): void {
  if (attachments > 0) return;
  const message = "This mail has no attachments, so extracting it is unsupported. Convert it to read its text.";
  throw new ServiceError("unsupported_conversion", message);
}

/** An attachment has no folder. A slash is a part of its name, as in a subject, or of a path on its sender's disk. */
function safeName(name: string): string {
  const isPath = /^([a-z]:|\.{0,2})[/\\]/i.test(name);
  const plain = isPath ? name.replace(/^.*[/\\]/s, "") : name.replace(/[/\\]/g, "_");
  return windowsPath(safePath(plain.trim()) || "attachment");
}

export async function extractAttachments(
  workspace: Workspace,
  path: string,
  { format }: MailFacts,
  encoding?: string,
): Promise<ExtractedFile[]> {
  const { names, folder } = await readMail(workspace, path, { task: "extract", format, encoding });
  const [namer, wanted] = [windowsNamer(), names.map(safeName)];
  for (const name of wanted) namer.reserve(name);
  return wanted.map((name, index) => ({ name: namer.nameFile(name), path: join(folder, `attachment-${index}`) }));
}
