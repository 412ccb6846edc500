// Apart from the request schemas, which the command loads too. Each `nameSchema` here becomes the type `Name`.
export * from "./accounts.ts";
export * from "./form-fields.ts";
export * from "./installation.ts";
export * from "./jobs.ts";
export * from "./previews.ts";
export * from "./search.ts";
