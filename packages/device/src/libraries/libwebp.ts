import start from "@jsquash/webp/codec/enc/webp_enc_simd.js";
import url from "@jsquash/webp/codec/enc/webp_enc_simd.wasm?url";

export { defaultOptions } from "@jsquash/webp/meta.js";
export const codec = await start({ locateFile: () => url });
