export interface SubtitleTraits {
  subtitle?: {
    /** Matches a cue on any line. It identifies a file with the right extension that starts with something else. */
    cueLine?: RegExp;
    /** Italic, bold and underlined words. */
    emphasis?: boolean;
    /** The colours that words can have. `basic` are WebVTT's eight. */
    colours?: "basic" | "any";
    /** How it stores fonts and positions. Only a line's side or corner passes between `tags` and `regions`. */
    layout?: "tags" | "regions";
    /** Its cues cannot overlap. */
    oneCueAtATime?: boolean;
    /** Its times are frame numbers. */
    countsFrames?: boolean;
  };
}
