import { choices, type OptionDeclarations } from "./descriptor.ts";

export const PICTURE_OPTIONS = {
  fit: {
    type: "choice",
    label: "Fit",
    help: "How the picture meets a width and a height together.",
    choices: choices({ inside: "Fit inside", cover: "Crop to fill", contain: "Pad", fill: "Stretch" }),
  },
  crop: { type: "box", label: "Crop", help: "The part of the picture to keep, before it is rotated and resized." },
  rotate: { type: "integer", label: "Rotate", help: "Clockwise.", min: -270, max: 270, step: 90, unit: "°" },
  background: { type: "color", label: "Background", pattern: "#[0-9a-fA-F]{6}", example: "#ffffff" },
  keep_metadata: { type: "boolean", label: "Keep metadata", help: "Camera, date and location." },
} as const satisfies OptionDeclarations;
