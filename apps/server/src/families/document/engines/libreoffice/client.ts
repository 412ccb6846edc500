import { join } from "node:path";
import { sourcePath } from "../../../../paths.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../../platform/sandbox/workspace.ts";

export const OFFICE: WarmProgram = {
  id: "libreoffice",
  command: pythonCommand(
    `families/document/engines/libreoffice/${process.platform === "darwin" ? "launch_by_macro" : "launch"}.py`,
  ),
  pythonPath: ["families/shared/plain-text", "families/shared/embedded-pictures", "families/document/sheet-markdown"],
  rehearsals: ["docx", "xlsx", "pptx"].map((rehearse) => ({ rehearse })),
  env: {
    // jemalloc saves time: a small conversion spends a fifth of it in malloc. If it is missing, the loader only warns.
    LD_PRELOAD: "libjemalloc.so.2",
    SAL_USE_VCLPLUGIN: "svp",
    SAL_DISABLE_OPENCL: "1",
    FONTCONFIG_FILE: sourcePath("families/document/engines/libreoffice/fonts.conf"),
  },
};

/** A copy of a Word or PowerPoint file whose imported RTF is DOCX, and whose cropped EMF and WMF may be PNG. */
export async function withPartsConverted(
  workspace: Workspace,
  input: string,
  drawsMetafiles: boolean,
): Promise<string> {
  const { folder } = await workspace.call(OFFICE, { convert_parts: { draws_metafiles: drawsMetafiles } }, { input });
  return join(folder, "output");
}
