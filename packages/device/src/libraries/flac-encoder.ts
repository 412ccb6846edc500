export { registerFlacEncoder as register } from "@mediabunny/flac-encoder";
