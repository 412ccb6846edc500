/** One of LibreOffice's applications: the documents that it opens, and its export filter for each target. */
export interface Application {
  service: string;
  filters: Record<string, string>;
}

export const WRITER: Application = {
  service: "com.sun.star.text.GenericTextDocument",
  filters: {
    pdf: "writer_pdf_Export",
    docx: "MS Word 2007 XML",
    doc: "MS Word 97",
    odt: "writer8",
    rtf: "Rich Text Format",
    html: "HTML (StarWriter)",
    dotx: "MS Word 2007 XML Template",
    ott: "writer8_template",
    fodt: "OpenDocument Text Flat XML",
  },
};

export const CALC: Application = {
  service: "com.sun.star.sheet.SpreadsheetDocument",
  filters: {
    pdf: "calc_pdf_Export",
    xlsx: "Calc MS Excel 2007 XML",
    xls: "MS Excel 97",
    ods: "calc8",
    csv: "Text - txt - csv (StarCalc)",
    tsv: "Text - txt - csv (StarCalc)",
    // The cells are exported as CSV, and `export_markdown.py` lays them out.
    md: "Text - txt - csv (StarCalc)",
    html: "HTML (StarCalc)",
    ots: "calc8_template",
    fods: "OpenDocument Spreadsheet Flat XML",
  },
};

export const IMPRESS: Application = {
  service: "com.sun.star.presentation.PresentationDocument",
  filters: {
    pdf: "impress_pdf_Export",
    pptx: "Impress MS PowerPoint 2007 XML",
    ppt: "MS PowerPoint 97",
    odp: "impress8",
    potx: "Impress MS PowerPoint 2007 XML Template",
    pps: "MS PowerPoint 97 AutoPlay",
    otp: "impress8_template",
    fodp: "OpenDocument Presentation Flat XML",
  },
};

export const DRAW: Application = {
  service: "com.sun.star.drawing.GenericDrawingDocument",
  filters: { pdf: "draw_pdf_Export", odg: "draw8", fodg: "OpenDocument Drawing Flat XML" },
};
