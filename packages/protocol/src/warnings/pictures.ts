import type { WarningDeclarations } from "./declaration.ts";

export const PICTURE_WARNINGS = {
  transparency_lost: {
    label: "Loses transparency",
    message: "{format} has no transparency, so the picture was laid on white.",
  },
  background_darkened: {
    label: "Gets a dark background",
    message:
      "Nothing of this picture shows on white, so it was laid on dark grey instead. You can choose a background.",
  },
  transparency_hardened: {
    label: "Loses soft edges",
    message: "{format} has no partial transparency, so soft edges and shadows were blended with white.",
  },
  faint_colours_rounded: {
    label: "Rounds faint colours",
    message: "This browser rounded the colours of partly transparent pixels.",
    level: "note",
  },
  animation_lost: { label: "Loses animation", message: "Only the first of {frames} frames was kept." },
  colours_reduced: {
    label: "256 colours",
    message: "{format} holds at most 256 colours, so shades may show bands.",
    level: "note",
  },
  colours_lost: {
    label: "Loses colour",
    message: "{format} has no colour, so the picture is now grey or black and white.",
  },
  depth_reduced: { label: "8 bits a channel", message: "The picture's finer shades were reduced to 8 bits a channel." },
  highlights_clipped: {
    label: "Loses HDR",
    message: "The picture was brought into the standard range of brightness, so the brightest parts may be clipped.",
  },
  layers_merged: { label: "Merges layers", message: "The layers were merged into one picture." },
  vector_rasterised: {
    label: "Becomes pixels",
    message: "The drawing became pixels, and will blur when enlarged. Set a width for a larger picture.",
    level: "note",
  },
  drawing_simplified: {
    label: "May miss parts",
    message: "This drawing needs a browser, which this server lacks, so labels or effects may be missing.",
  },
  picture_traced: {
    label: "Traced into shapes",
    message: "The picture was traced into flat shapes. That suits logos and drawings; photos lose their detail.",
    level: "note",
  },
  linked_pictures_missing: {
    label: "Lacks linked pictures",
    message: "The drawing links to pictures outside the file, which were left out. Embed them and try again.",
  },
  picture_metadata_lost: {
    label: "Loses metadata",
    message: "Camera, date and location could not be kept in {format}.",
  },
  picture_scaled_down: {
    label: "Fewer pixels",
    message: "The picture was scaled down to {width} × {height} pixels to reach the target size.",
  },
} satisfies WarningDeclarations;
