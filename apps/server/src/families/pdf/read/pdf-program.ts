import type { Needs } from "../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";

export const PYMUPDF: Needs = { modules: ["pymupdf"], pip: ["pymupdf==2.2"] };
export const PDFIUM: Needs = { modules: ["pypdfium2"], pip: ["pypdfium2==5.16.1"] };
/** Later versions need a newer NumPy than Debian's. */
export const OPENCV: Needs = { modules: ["cv2", "numpy"], pip: ["opencv-python-headless==4.11.0.86"] };
export const FONTTOOLS: Needs = { modules: ["fontTools"], pip: ["fonttools==4.69.1"] };
export const PILLOW: Needs = { modules: ["PIL"], apt: ["python3-pil"] };
/** Debian's package meets this requirement. Other systems install it from PyPI. */
export const PIKEPDF: Needs = { modules: ["pikepdf"], apt: ["python3-pikepdf"], pip: ["pikepdf>=6.0"] };

/** A warm script that can import this family's shared Python modules. */
export function pdfProgram(id: string, script: `${string}.py`): WarmProgram {
  return {
    id,
    command: pythonCommand(script),
    pythonPath: [
      "families/pdf/read",
      "families/shared/ooxml",
      "families/pdf/text",
      "families/pdf/structure",
      "families/pdf/tables",
      "families/pdf/convert",
      "families/pdf/edit",
      "families/shared/plain-text",
      "families/shared/typed-cells",
    ],
    // Pages are shared among forked processes, which must not inherit NumPy's threads.
    env: { OPENBLAS_NUM_THREADS: "1" },
  };
}
