import type { Colours } from "./facts.ts";

/** What a target can hold, as it is written here. */
export interface Traits {
  transparency?: "soft" | "hard";
  animation?: boolean;
  /** Several pages in one file. */
  pages?: boolean;
  /** More than 8 bits a channel. */
  deep?: boolean;
  metadata?: boolean;
  colours?: Colours;
  /** Its encoder takes a quality. */
  quality?: boolean;
  /** Its encoder takes about a second a megapixel. */
  slow?: boolean;
  /** In pixels. */
  longestSide?: number;
  /** The sides of the squares in an icon, largest first. */
  iconSizes?: [number, ...number[]];
}

const SOFT = { transparency: "soft" } as const;

const TRAITS: Record<string, Traits> = {
  jpeg: { metadata: true, longestSide: 65_500, quality: true },
  png: { ...SOFT, deep: true, metadata: true },
  gif: { transparency: "hard", animation: true, colours: "palette", longestSide: 65_535, slow: true },
  tiff: { ...SOFT, pages: true, deep: true },
  webp: { ...SOFT, animation: true, metadata: true, longestSide: 16_383, quality: true },
  avif: { ...SOFT, animation: true, metadata: true, longestSide: 16_384, quality: true, slow: true },
  heic: { ...SOFT, metadata: true, longestSide: 16_384, quality: true, slow: true },
  jxl: { ...SOFT, deep: true, quality: true, slow: true },
  apng: { ...SOFT, animation: true },
  ico: { ...SOFT, iconSizes: [256, 128, 64, 48, 32, 24, 16] },
  icns: { ...SOFT, iconSizes: [1024] },
  svg: { transparency: "hard", slow: true },
  svgz: SOFT,
  pdf: { ...SOFT, pages: true },
  qoi: SOFT,
  psd: { ...SOFT, deep: true },
  psb: { ...SOFT, deep: true },
  jp2: { ...SOFT, deep: true, quality: true, slow: true },
  j2k: { ...SOFT, deep: true, quality: true, slow: true },
  pam: { ...SOFT, deep: true },
  sgi: { ...SOFT, longestSide: 65_535 },
  miff: { ...SOFT, deep: true },
  exr: { ...SOFT, deep: true },
  tga: { ...SOFT, longestSide: 65_535 },
  dds: SOFT,
  ppm: { deep: true },
  dpx: { deep: true },
  hdr: { deep: true },
  pfm: { deep: true },
  pgm: { deep: true, colours: "grey" },
  fits: { deep: true, colours: "grey" },
  xpm: { colours: "palette", slow: true },
  pbm: { colours: "bilevel" },
  xbm: { colours: "bilevel" },
  wbmp: { colours: "bilevel" },
  jbig: { colours: "bilevel" },
};

export function traitsOf(format: string): Traits {
  return TRAITS[format] ?? {};
}
