import type { ReactElement } from "react";
import { OrganizerEditor } from "../PdfOrganizer/OrganizerEditor.tsx";
import type { PdfEditorProps } from "../PdfTool/frame.ts";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";

function RotatorEditor(props: PdfEditorProps): ReactElement {
  return <OrganizerEditor {...props} isRotator />;
}

/** Turns all pages of one or several PDFs, or those that are selected. The result is one PDF. */
export function PdfRotator(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="organize" keySuffix=">rotate" editor={RotatorEditor} several />;
}
