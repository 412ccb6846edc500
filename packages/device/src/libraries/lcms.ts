import { instantiate } from "lcms-wasm";
import url from "lcms-wasm/dist/lcms.wasm?url";

export const lcms = await instantiate({ locateFile: () => url });
