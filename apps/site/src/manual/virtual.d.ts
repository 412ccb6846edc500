declare module "virtual:manual" {
  export const MANUAL: import("./types.ts").ManualEntry[];
}
