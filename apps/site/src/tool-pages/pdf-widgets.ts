import {
  PdfFiller,
  PdfNumberer,
  PdfOrganizer,
  PdfRedactor,
  PdfRotator,
  PdfSplitter,
  PdfWatermarker,
} from "@filewright/react-widgets";

/** A chunk of their own, since they are larger than all other widgets together. */
export const PDF_WIDGETS = {
  PdfFiller,
  PdfNumberer,
  PdfOrganizer,
  PdfRedactor,
  PdfRotator,
  PdfSplitter,
  PdfWatermarker,
};
