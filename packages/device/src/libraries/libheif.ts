/*! libheif and libde265, Copyright struktur AG and Dirk Farin, are under the GNU Lesser General Public License 3.0.
 * Source: https://github.com/strukturag/libheif and https://github.com/strukturag/libde265. See NOTICES.txt. */
import start from "libheif-js/libheif-wasm/libheif.js";
import url from "libheif-js/libheif-wasm/libheif.wasm?url";

// This build compiles without waiting, so it must be given the bytes.
export const libheif = await start({ wasmBinary: await (await fetch(url)).arrayBuffer() });
