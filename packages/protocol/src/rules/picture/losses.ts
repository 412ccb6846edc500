import { type Format, formatOf, warning } from "../../catalogue.ts";
import type { ConvertOptions, Warning } from "../../index.ts";
import { type PictureFacts, traitsOf } from "./facts.ts";

export function pictureLosses(facts: PictureFacts, target: Format, options: ConvertOptions): Warning[] {
  if (target.group !== "images" && target.id !== "pdf") return [];
  const source = traitsOf(facts.format);
  const supports = traitsOf(target.id);
  const format = target.id.toUpperCase();
  const isVector = formatOf(facts.format).kind === "vector";
  const isRaster = target.kind === "raster";
  const isTransparent = facts.transparent && !options.background && (isRaster || !isVector);
  const hasColour = facts.colours === "full" || facts.colours === "palette";
  const losesColour =
    supports.colours === "bilevel" ? facts.colours !== "bilevel" : supports.colours === "grey" && hasColour;
  return [
    isTransparent && !supports.transparency && warning("transparency_lost", { format }),
    isTransparent &&
      supports.transparency === "hard" &&
      isRaster &&
      facts.format !== "gif" &&
      warning("transparency_hardened", { format }),
    facts.frames > 1 && !supports.animation && warning("animation_lost", { frames: facts.frames }),
    supports.colours === "palette" && facts.colours === "full" && warning("colours_reduced", { format }),
    losesColour && warning("colours_lost", { format }),
    facts.hdr && warning("highlights_clipped"),
    facts.deep &&
      !facts.hdr &&
      (!supports.deep || facts.losesDepth) &&
      target.kind !== "vector" &&
      warning("depth_reduced"),
    source.layers && warning("layers_merged"),
    isVector && isRaster && warning("vector_rasterised"),
    options.keep_metadata && supports.metadata && source.metadataUnread && warning("picture_metadata_lost", { format }),
    facts.hasLinks && warning("linked_pictures_missing"),
  ].filter((loss) => typeof loss === "object");
}
