// Types, small constants and small functions only: this entry reaches browsers through the SDK.
export * from "./accounts.ts";
export * from "./camel-case.ts";
export * from "./clamp.ts";
export * from "./errors.ts";
export * from "./format-names.ts";
export type { FormatGroup } from "./formats/format.ts";
export * from "./job-status.ts";
export type { Box, OptionChoice, OptionDescriptor } from "./options/descriptor.ts";
export type { SiteManifest, SitePage } from "./site.ts";
export type { ConvertOptionName, ConvertOptions } from "./tools/convert.ts";
export type { ToolDefinitions, ToolName, ToolOptions } from "./tools/index.ts";
export * from "./tools/traits.ts";
export type { WarningCode } from "./warnings/index.ts";
export type * from "./wire.generated.ts";
