/** The number between `least` and `most` that is nearest to `value`. */
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
