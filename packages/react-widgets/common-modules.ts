/**
 * The small modules that most widgets and their lazy parts use, from `src`. A host's esbuild would make a chunk of nearly
 * each, and a page would load those at once, badly compressed. So they are published as one module, `common.js`.
 */
export const COMMON_MODULES = [
  "convert/TaskRow/canRetry.ts",
  "convert/Workbench/ServerProblem.tsx",
  "convert/Workbench/slots.ts",
  "hooks/useBeforePaint.ts",
  "hooks/useLatest.ts",
  "hooks/useLoaded.ts",
  "hooks/useSignalValue.ts",
  "primitives/Alert/Alert.tsx",
  "primitives/Button/Button.tsx",
  "primitives/classes.ts",
  "primitives/icons.tsx",
  "primitives/Root/followPage.ts",
  "primitives/Root/Root.tsx",
  "provider/context.ts",
  "provider/useFilewright.ts",
  "strings/core.ts",
  "strings/translate.ts",
  "strings/useStrings.ts",
];

/** The built file that has this module's exports. Both paths are relative to their root, with forward slashes. */
export const builtPathOf = (source: string): string =>
  COMMON_MODULES.includes(source) ? "common.js" : source.replace(/\.tsx?$/, ".js");
