import { join } from "node:path";
import type { ConvertOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { ProgramFailure } from "../../../platform/sandbox/failure.ts";
import { joinNeeds, type Needs, onMacOS, optionalNeeds } from "../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import { PILLOW } from "../../pdf/read/pdf-program.ts";
import { withPartsConverted } from "../engines/libreoffice/client.ts";
import type { DocumentFacts, Feature } from "../facts.ts";
import { OPENDOCUMENT, WORD_PACKAGES, WRITER_FILES } from "../formats.ts";
import { maxUnpackedBytes, READER_NEEDS, readablePath } from "../inspect/index.ts";

export const REWRITER: WarmProgram = {
  id: "word-rewriter",
  command: pythonCommand("families/document/rewrite/worker.py"),
  pythonPath: ["families/shared/plain-text", "families/shared/embedded-pictures", "families/shared/ooxml"],
};

/** `rewrittenPath` runs the reader too, and the rewriter uses the reader's modules. */
export const REWRITER_NEEDS: Needs = joinNeeds(READER_NEEDS, PILLOW, optionalNeeds({ programs: ["soffice"] }), {
  modules: ["lxml"],
  apt: ["python3-lxml"],
  pip: [onMacOS("lxml>=5")],
});

/** No engine converts these to the text that Word shows. `text_boxes` is only in facts that an earlier release stored. */
const COMPLEX: Feature[] = ["complex_markup", "complex_drawings", "changes", "text_boxes"];

/** What each engine misreads in a DOCX. For LibreOffice, this is what it loses when it writes HTML. */
const MISREAD_FEATURES = {
  pandoc: [...COMPLEX, "pictures", "equations", "crowded_runs", "strict_namespaces", "unusual_prefixes"],
  calibre: [...COMPLEX, "pictures", "strict_namespaces", "unusual_prefixes", "local_links"],
  libreoffice: COMPLEX,
} satisfies Record<string, Feature[]>;

type Reply = { has_losses?: boolean; guessed_encoding?: string | null };

async function rewrite(workspace: Workspace, path: string, request: object): Promise<string> {
  const limited = { ...request, max_bytes: maxUnpackedBytes(workspace) };
  const { result, folder } = await workspace.call<Reply>(REWRITER, limited, { input: path });
  if (result.has_losses) workspace.warn(warning("objects_lost", {}));
  if (result.guessed_encoding) workspace.warn(warning("encoding_guessed", { encoding: result.guessed_encoding }));
  return join(folder, "output");
}

/** Goes on with the file as it is if a program fails on it, or is not installed. */
function keeping(path: string): (error: unknown) => string {
  return (error) => {
    if (error instanceof ProgramFailure) return path;
    throw error;
  };
}

function needsRepair({ format, has }: DocumentFacts, target: string): boolean {
  if (!WRITER_FILES.includes(format)) return false;
  const isExportedWrongly =
    (has.includes("lists") && ["rtf", "doc"].includes(target)) || (has.includes("changes") && target !== "pdf");
  if (WORD_PACKAGES.includes(format) && isExportedWrongly) return true;
  const isNativeTarget = target === "pdf" || OPENDOCUMENT.includes(target);
  return has.includes("misread_markup") || (has.includes("native_markup") && format !== "sxw" && !isNativeTarget);
}

/** Like `readablePath`, but also rewrites the parts of a text document that the engine would misread. */
export async function rewrittenPath(
  workspace: Workspace,
  file: StagedFile,
  options: ConvertOptions,
  engine: keyof typeof MISREAD_FEATURES,
  target = "",
): Promise<string> {
  const facts = factsOf("document", file);
  const isSimplified = WORD_PACKAGES.includes(facts.format) && (engine !== "libreoffice" || target === "html");
  // LibreOffice cuts off crops itself, unless the rewriter has been at them.
  const drawsMetafiles = facts.has.includes("cropped_metafiles") && (isSimplified || engine !== "libreoffice");
  let path = await readablePath(workspace, file, options);
  if (drawsMetafiles || facts.has.includes("imported_rtf")) {
    path = await withPartsConverted(workspace, path, drawsMetafiles).catch(keeping(path));
  }
  if (isSimplified) {
    const isMisread = MISREAD_FEATURES[engine].some((feature) => facts.has.includes(feature));
    return isMisread ? rewrite(workspace, path, { format: facts.format, target, simplify_for: engine }) : path;
  }
  if (!needsRepair(facts, target)) return path;
  // LibreOffice accepts files that the rewriter cannot parse, and the content check still validates its result.
  return rewrite(workspace, path, { format: facts.format, target }).catch(keeping(path));
}
