import { ROW_STRINGS } from "./rows.ts";
import type { Messages } from "./translate.ts";
import { type Translator, useStrings } from "./useStrings.ts";

export const FIELD_STRINGS = {
  "field.camera": "Take a photo",
  "field.up": "Move {name} up",
  "field.down": "Move {name} down",
  "field.moved": "{name} is now number {position} of {total}",
  "field.preparing": "Preparing",
  "field.device": "Prepared on this device",
  "field.server": "Prepared on the server",
  "field.result": "Ready to send",
  "field.held": "The form will be sent when the file is ready.",
  "field.tooFew": { one: "Add at least {count} file.", other: "Add at least {count} files." },
  "field.tooMany": {
    one: "Only {count} file is allowed. Remove the others.",
    other: "Only {count} files are allowed. Remove the others.",
  },
  "field.notAccepted": "This kind of file is not accepted here. Choose from: {accepted}.",
  "field.unusable": "This kind of file cannot be used here. Choose another.",
  "field.overLimit": "This file is larger than the limit of {size}. Choose a smaller one.",
  "field.gone": "The file that you added before is no longer stored. Remove it, and add it again.",
  "field.notStored": "The file could not be stored.",
  "field.crop": "Crop {name}",
  "field.cropHelp": "Drag the frame or its corners. The arrow keys move it, and + and - resize it.",
  "field.cropSize": "Size of the frame",
  "field.cropDone": "Use this part",
} satisfies Messages;

const WITH_ROWS = /* @__PURE__ */ Object.assign({}, ROW_STRINGS, FIELD_STRINGS);

export type FieldTranslator = Translator<keyof typeof WITH_ROWS>;

export const useFieldStrings = (): FieldTranslator => useStrings(WITH_ROWS);
