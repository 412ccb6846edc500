import { joinNeeds, type Needs, onMacOS } from "../../../platform/sandbox/needs.ts";
import { READER_NEEDS } from "../inspect/index.ts";

/** For `markup.py` and `epub_book.py`, which decodes a book's chapters with the same modules as the document reader. */
export const MARKUP_NEEDS: Needs = joinNeeds(READER_NEEDS, {
  modules: ["lxml", process.platform === "darwin" ? "html5lib" : "html5_parser"],
  apt: ["python3-lxml", "python3-html5-parser"],
  pip: ["lxml>=5", "html5lib==1.1"].map(onMacOS),
});
