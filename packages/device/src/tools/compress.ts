import { formatOf, warning } from "@filewright/protocol/catalogue";
import { compressionWarnings } from "@filewright/protocol/rules/compression-warnings";
import { renamed } from "@filewright/protocol/rules/output-name";
import { smallerPicture } from "@filewright/protocol/rules/picture/compress";
import { needsServer } from "../errors.ts";
import { pictureCost } from "../families/picture/cost.ts";
import { encodePixels, PICTURE_TARGETS } from "../families/picture/encode/index.ts";
import { readPages } from "../families/picture/headers/index.ts";
import { isPicture, type PictureFile } from "../families/picture/inspect.ts";
import { contentWithoutLocation } from "../families/picture/without-location.ts";
import { withWorkbench } from "../families/picture/workbench.ts";
import { type Input, known, type Tool } from "./tool.ts";

/** A search for a size encodes the picture about this often. */
const TRIES = 4;

function pictureOf(input: Input | undefined): PictureFile {
  const file = known(input);
  const label = file.facts.format.toUpperCase();
  if (!isPicture(file) || !PICTURE_TARGETS.includes(file.facts.format)) throw needsServer(`Compressing ${label} files`);
  const { frames, deep, hdr } = file.facts;
  if (frames > 1 || deep || hdr)
    throw needsServer("Compressing an animation, or a picture of more than 8 bits a channel,");
  return file;
}

export const compressTool: Tool<"compress"> = {
  name: "compress",
  checkInput: pictureOf,

  admit({ inputs, options }) {
    const file = pictureOf(inputs[0]);
    const tries = options.max_bytes && options.max_bytes < file.content.size ? TRIES : 1;
    return pictureCost(file, file.facts.format, {}, { tries, isSmallest: true });
  },

  async run({ inputs, options }, { warn }) {
    const source = pictureOf(inputs[0]);
    const { content, facts } = source;
    const name = renamed(source.name, facts.format);
    const [page] = await readPages(content, facts.format);
    const best = await withWorkbench((workbench) =>
      smallerPicture({ ...facts, size: content.size }, options, {
        async attempt({ quality, width }) {
          const { pixels } = await workbench.render(page, facts.format, { width });
          const file = await encodePixels(pixels, facts.format, name, { quality, dpi: page.dpi, isSmallest: true });
          return { quality, width, height: pixels.height, file, size: file.size };
        },
        measureStrokes: () => workbench.measureStrokes(page),
        withoutLocation: () => contentWithoutLocation(source),
      }),
    );
    const result = "same" in best ? (best.same ?? content) : best.file;
    if ("file" in best && best.width) warn(warning("picture_scaled_down", { width: best.width, height: best.height }));
    compressionWarnings(result.size, result === content, options.max_bytes).forEach(warn);
    return [{ file: new File([result], name, { type: formatOf(facts.format).mime }) }];
  },
};
