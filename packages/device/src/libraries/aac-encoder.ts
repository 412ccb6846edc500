/*! Contains FFmpeg's AAC encoder (https://ffmpeg.org), under the GNU LGPL 2.1 or later. See NOTICES.txt. */
export { registerAacEncoder as register } from "@mediabunny/aac-encoder";
