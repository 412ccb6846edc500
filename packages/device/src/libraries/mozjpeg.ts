import start from "@jsquash/jpeg/codec/enc/mozjpeg_enc.js";
import url from "@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm?url";

export { defaultOptions } from "@jsquash/jpeg/meta.js";
export const codec = await start({ locateFile: () => url });
