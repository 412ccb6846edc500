/*! Contains LAME (https://lame.sourceforge.io), under the GNU LGPL 2.0 or later. See NOTICES.txt. */
export { registerMp3Encoder as register } from "@mediabunny/mp3-encoder";
