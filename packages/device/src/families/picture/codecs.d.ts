// The parts that we use of packages without types. A number is an address in the module's memory.

declare module "lcms-wasm" {
  export function instantiate(settings: { locateFile(): string }): Promise<{
    HEAPU8: Uint8Array;
    _malloc(bytes: number): number;
    _free(address: number): void;
    _cmsOpenProfileFromMem(address: number, bytes: number): number;
    _cmsCreate_sRGBProfile(): number;
    _cmsCloseProfile(profile: number): void;
    _cmsCreateTransform(
      from: number,
      layout: number,
      to: number,
      toLayout: number,
      intent: number,
      flags: number,
    ): number;
    _cmsDoTransform(transform: number, from: number, to: number, pixels: number): void;
    _cmsDeleteTransform(transform: number): void;
  }>;
}

declare module "pdfjs-dist/image_decoders/pdf.image_decoders.mjs" {
  export function setVerbosityLevel(level: number): void;
  export class JpegImage {
    parse(file: Uint8Array): void;
    /** Without `forceRGBA`, a CMYK picture gives its four inks. */
    getData(request: { width: number; height: number; forceRGBA: boolean }): Uint8ClampedArray<ArrayBuffer>;
  }
}
