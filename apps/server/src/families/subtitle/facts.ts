import type { CommonFacts } from "@filewright/protocol/rules/common-facts";

export interface SubtitleFacts extends CommonFacts {
  family: "subtitle";
  cues: number;
  /** When the last cue starts, in seconds. */
  lastStart: number;
  /** Italic, bold or underlined words. */
  hasEmphasis: boolean;
  hasColours: boolean;
  /** Colours other than WebVTT's eight. */
  hasMixedColours: boolean;
  /** Lines at another side or corner than the bottom centre. */
  hasPlaces: boolean;
  /** Styles, fonts, exact positions or drawings. */
  hasLayout: boolean;
  hasOverlaps: boolean;
  /** It counts frames but states no frame rate. */
  lacksFrameRate: boolean;
  /** The legacy encoding that it is read in, unless the user names another. */
  guessedEncoding?: string;
}
