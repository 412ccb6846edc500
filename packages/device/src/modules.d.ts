// The build provides these modules.

/** The URL of a file that is copied to `dist/assets`. Only `src/libraries` may import one. */
declare module "*?url" {
  const url: string;
  export default url;
}

declare module "virtual:asset-urls" {
  export function assetUrls(): Record<string, string>;
}
