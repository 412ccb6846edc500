import mediaInfoFactory, { type MediaInfo } from "mediainfo.js";
import wasmUrl from "mediainfo.js/MediaInfoModule.wasm?url";

export const mediaInfo: Promise<MediaInfo> = mediaInfoFactory({ locateFile: () => wasmUrl });
