import type { Messages } from "./translate.ts";

export const PROTECT_STRINGS = {
  "protect.password": "New password",
  "protect.repeat": "Repeat the password",
  "protect.mismatch": "The passwords do not match.",
  "protect.show": "Show passwords",
  "protect.keep": "Keep it safe. Nobody can recover a lost password.",
  "protect.capsLock": "Caps Lock is on.",
  "protect.spaces": "The password starts or ends with a space.",
  "protect.needed": "Enter a password, or restrict what readers may do.",
  "protect.viewers": "Most viewers follow these restrictions, but only the password keeps the content secret.",
} satisfies Messages;

export const REPAIR_STRINGS = {
  "repair.offer": "Repair this PDF",
  "repair.running": "Repairing",
  "repair.continue": "Use the repaired file",
  "repair.download": "Download the repaired file",
} satisfies Messages;
