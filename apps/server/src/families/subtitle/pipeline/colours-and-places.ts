export type Paint = (words: string, colour: string) => string;

/** WebVTT's classes, by a bit each for red, green and blue. */
const CLASSES = ["black", "blue", "lime", "cyan", "red", "magenta", "yellow", "white"];
const BOTTOM = 2;

/** For SRT and SAMI. */
export const paintFont: Paint = (words, colour) => `<font color="${colour}">${words}</font>`;

/** The nearest class. An exact colour needs a style block, at which players built on FFmpeg 5 stop reading. */
export const paintClass: Paint = (words, colour) => {
  const levels = [...Buffer.from(colour.slice(1), "hex")];
  const brightest = Math.max(...levels);
  const name = CLASSES[levels.reduce((bits, level) => bits * 2 + Number(level > brightest / 2), 0)];
  return name === "white" ? words : `<c.${name}>${words}</c>`;
};

const rowOf = (place: number): number => Math.floor((place - 1) / 3);
const columnOf = (place: number): number => (place - 1) % 3;

/** What follows a cue's times. */
export function vttSettings(place: number = BOTTOM): string {
  return `${["", " line:50%", " line:0"][rowOf(place)]}${[" align:left", "", " align:right"][columnOf(place)]}`;
}

export function ttmlRegion(place: number = BOTTOM): { id: string; element: string } {
  const [row, column] = [["after", "center", "before"][rowOf(place)], ["left", "center", "right"][columnOf(place)]];
  const id = `${row}-${column}`;
  const area = 'tts:origin="5% 5%" tts:extent="90% 90%"';
  return { id, element: `<region xml:id="${id}" ${area} tts:displayAlign="${row}" tts:textAlign="${column}"/>` };
}
