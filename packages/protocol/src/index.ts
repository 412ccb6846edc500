// Types and small constants only: this entry reaches browsers through the SDK.
export * from "./accounts.ts";
export * from "./errors.ts";
export type { FormatGroup } from "./formats/format.ts";
export type { OptionChoice, OptionDescriptor } from "./options/descriptor.ts";
export type { ConvertOptionName, ConvertOptions, ToolName, ToolOptions } from "./options/tools.ts";
export type { SiteManifest, SitePage } from "./site.ts";
export type { WarningCode } from "./warnings/index.ts";
export * from "./wire.ts";
