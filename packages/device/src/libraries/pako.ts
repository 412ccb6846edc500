export { deflate, Inflate, Z_SYNC_FLUSH } from "pako";
