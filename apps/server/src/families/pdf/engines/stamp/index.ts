import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import type { Engine } from "../../../engine.ts";
import { FONTTOOLS, PIKEPDF, PILLOW, PYMUPDF } from "../../read/pdf-program.ts";

export const stampEngine: Engine = {
  id: "pdf-stamp",
  name: "pikepdf and HarfBuzz",
  licence: "MPL-2.0 AND Apache-2.0 AND LGPL-3.0-or-later AND AGPL-3.0-or-later",
  needs: joinNeeds(PIKEPDF, PYMUPDF, PILLOW, FONTTOOLS, {
    programs: ["fc-match"],
    modules: ["uharfbuzz", "bidi"],
    apt: [
      "fontconfig",
      "fonts-liberation2 | fonts-liberation",
      "fonts-noto-core",
      "fonts-noto-cjk",
      "fonts-dejavu-core",
    ],
    brew: ["fontconfig"],
    pip: ["uharfbuzz==0.57.0", "python-bidi==0.7.0"],
  }),
  routes: [],
};
