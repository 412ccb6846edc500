import wasmURI from "@zip.js/zip.js/dist/zip-module.wasm?url";
import { configure } from "@zip.js/zip.js/lib/zip-core-external.js";

// This runs in a Worker already.
configure({ useWebWorkers: false, wasmURI });

export {
  BlobReader,
  ERR_INVALID_PASSWORD,
  TextWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-external.js";
