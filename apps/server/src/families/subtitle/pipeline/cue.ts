export type Emphasis = "i" | "b" | "u";

export interface Span {
  text: string;
  emphasis: Emphasis[];
  /** As `#rrggbb`. */
  colour?: string;
  /** Who speaks, from here up to the next span that names someone. */
  speaker?: string;
}

/** Words shown for a time. */
export interface Cue {
  /** In seconds. */
  start: number;
  end: number;
  /** Without markup. Lines are separated by `\n`, and none is blank. */
  text: string;
  /** The same text in pieces, where some of it is emphasised, has a colour or has a speaker. */
  spans?: Span[];
  /** From 1 at the bottom left to 9 at the top right, as on a keypad. Left out for the bottom centre. */
  place?: number;
}
