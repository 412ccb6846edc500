export * from "./exports/account.ts";
export * from "./exports/cloud.ts";
export * from "./exports/core.ts";
export * from "./exports/site.ts";
export * from "./exports/tools.ts";
