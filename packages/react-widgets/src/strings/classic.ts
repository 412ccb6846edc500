import type { Messages } from "./translate.ts";

export const CLASSIC_STRINGS = {
  "classic.target": "Target format",
  "classic.choose": "Select a format",
  "classic.detected": "Detected type: {type}",
  "classic.convert": "Convert File",
  "classic.converting": "Converting...",
  "classic.wait": "Converting, please wait...",
  "classic.success": "File converted successfully! Click the download button to get your file.",
  "classic.download": "Download Converted File",
  "classic.incomplete": "Please select both a file and target format",
  "counter.text": "We've already converted {files} files with a total size of {size} TB",
} satisfies Messages;
