// Apart from the request schemas, because only the API's description needs them.
export * from "./accounts.ts";
export * from "./installation.ts";
export * from "./jobs.ts";
