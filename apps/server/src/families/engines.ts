import { archivesEngine } from "./archive/engines/archives/index.ts";
import { recordsEngine } from "./data/engines/records/index.ts";
import { bookPrinter } from "./document/engines/book-printer/index.ts";
import { calibre } from "./document/engines/calibre/index.ts";
import { htmlPrinter } from "./document/engines/html-printer/index.ts";
import { libreOffice } from "./document/engines/libreoffice/index.ts";
import { pandoc } from "./document/engines/pandoc/index.ts";
import { tables } from "./document/engines/tables/index.ts";
import type { Engine } from "./engine.ts";
import { fontForgeEngine } from "./font/engines/fontforge/index.ts";
import { fontToolsEngine } from "./font/engines/fonttools/index.ts";
import { mailEngine } from "./mail/engines/mail/index.ts";
import { ffmpegEngine } from "./media/engines/ffmpeg/index.ts";
import { whisperEngine } from "./media/engines/whisper/index.ts";
import { comicsEngine } from "./pdf/engines/comics/index.ts";
import { djvuEngine, pdf2djvuEngine } from "./pdf/engines/djvu/index.ts";
import { mupdfEngine } from "./pdf/engines/mupdf/index.ts";
import { ocrmypdfEngine } from "./pdf/engines/ocrmypdf/index.ts";
import { pdfPagesEngine } from "./pdf/engines/pdf-pages/index.ts";
import { postScriptEngine } from "./pdf/engines/postscript/index.ts";
import { redactionEngine } from "./pdf/engines/redaction/index.ts";
import { stampEngine } from "./pdf/engines/stamp/index.ts";
import { astropyEngine } from "./picture/engines/astropy/index.ts";
import { epsEngine } from "./picture/engines/eps/index.ts";
import { imageMagickEngine } from "./picture/engines/imagemagick/index.ts";
import { img2pdfEngine } from "./picture/engines/img2pdf/index.ts";
import { libjxlEngine } from "./picture/engines/libjxl/index.ts";
import { librawEngine } from "./picture/engines/libraw/index.ts";
import { librsvgEngine } from "./picture/engines/librsvg/index.ts";
import { pillowEngine } from "./picture/engines/pillow/index.ts";
import { pydicomEngine } from "./picture/engines/pydicom/index.ts";
import { sharpEngine } from "./picture/engines/sharp/index.ts";
import { vtracerEngine } from "./picture/engines/vtracer/index.ts";
import { subtitlesEngine } from "./subtitle/engines/subtitles/index.ts";
import { captureEngine } from "./web/engines/capture/index.ts";
import { ytDlpEngine } from "./web/engines/yt-dlp/index.ts";

/** Health and the manual list them in this order. It does not affect the planner. */
export const ENGINES: Engine[] = [
  sharpEngine,
  pillowEngine,
  imageMagickEngine,
  libjxlEngine,
  librawEngine,
  pydicomEngine,
  astropyEngine,
  img2pdfEngine,
  epsEngine,
  vtracerEngine,
  ffmpegEngine,
  subtitlesEngine,
  libreOffice,
  tables,
  recordsEngine,
  pandoc,
  calibre,
  htmlPrinter,
  bookPrinter,
  mailEngine,
  librsvgEngine,
  mupdfEngine,
  pdfPagesEngine,
  stampEngine,
  redactionEngine,
  postScriptEngine,
  djvuEngine,
  pdf2djvuEngine,
  comicsEngine,
  ocrmypdfEngine,
  fontToolsEngine,
  fontForgeEngine,
  archivesEngine,
  captureEngine,
  ytDlpEngine,
  whisperEngine,
];
