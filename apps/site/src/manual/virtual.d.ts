declare module "virtual:manual" {
  export const MANUAL: import("./types.ts").ManualEntry[];
}

declare module "virtual:manual-passages" {
  export const PASSAGES: import("./types.ts").Passage[];
}
