import { createEncoder, type WasmMediaEncoder } from "wasm-media-encoders";
import wasmUrl from "wasm-media-encoders/wasm/ogg.wasm?url";

export const createVorbisEncoder = (): Promise<WasmMediaEncoder<"audio/ogg">> => createEncoder("audio/ogg", wasmUrl);
