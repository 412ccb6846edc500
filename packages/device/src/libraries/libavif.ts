import start from "@jsquash/avif/codec/enc/avif_enc.js";
import url from "@jsquash/avif/codec/enc/avif_enc.wasm?url";

export { defaultOptions } from "@jsquash/avif/meta.js";
export const codec = await start({ locateFile: () => url });
