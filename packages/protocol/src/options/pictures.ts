import { choices, type OptionDeclarations } from "./descriptor.ts";

export const PICTURE_OPTIONS = {
  fit: {
    type: "choice",
    label: "Fit",
    help: "How the picture meets a width and a height together.",
    choices: choices({ inside: "Fit inside", cover: "Crop to fill", contain: "Pad", fill: "Stretch" }),
  },
  background: { type: "color", label: "Background", pattern: "#[0-9a-fA-F]{6}", example: "#ffffff" },
  keep_metadata: { type: "boolean", label: "Keep metadata", help: "Camera, date and location." },
} as const satisfies OptionDeclarations;
