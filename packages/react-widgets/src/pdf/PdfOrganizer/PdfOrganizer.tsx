import type { ReactElement } from "react";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";
import { OrganizerEditor } from "./OrganizerEditor.tsx";

/** Shows the pages of one or several PDFs, to be moved, turned and deleted. The result is one PDF. */
export function PdfOrganizer(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="organize" editor={OrganizerEditor} several />;
}
