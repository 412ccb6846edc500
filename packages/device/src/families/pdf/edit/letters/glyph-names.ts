/** The names that a CFF font gives by their number. */
export const STANDARD_NAMES = `
.notdef space exclam quotedbl numbersign dollar percent ampersand quoteright parenleft parenright asterisk plus
comma hyphen period slash zero one two three four five six seven eight nine colon semicolon less equal greater
question at A B C D E F G H I J K L M N O P Q R S T U V W X Y Z bracketleft backslash bracketright asciicircum
underscore quoteleft a b c d e f g h i j k l m n o p q r s t u v w x y z braceleft bar braceright asciitilde
exclamdown cent sterling fraction yen florin section currency quotesingle quotedblleft guillemotleft guilsinglleft
guilsinglright fi fl endash dagger daggerdbl periodcentered paragraph bullet quotesinglbase quotedblbase
quotedblright guillemotright ellipsis perthousand questiondown grave acute circumflex tilde macron breve dotaccent
dieresis ring cedilla hungarumlaut ogonek caron emdash AE ordfeminine Lslash Oslash OE ordmasculine ae dotlessi
lslash oslash oe germandbls onesuperior logicalnot mu trademark Eth onehalf plusminus Thorn onequarter divide
brokenbar degree thorn threequarters twosuperior registered minus eth multiply threesuperior copyright Aacute
Acircumflex Adieresis Agrave Aring Atilde Ccedilla Eacute Ecircumflex Edieresis Egrave Iacute Icircumflex Idieresis
Igrave Ntilde Oacute Ocircumflex Odieresis Ograve Otilde Scaron Uacute Ucircumflex Udieresis Ugrave Yacute Ydieresis
Zcaron aacute acircumflex adieresis agrave aring atilde ccedilla eacute ecircumflex edieresis egrave iacute
icircumflex idieresis igrave ntilde oacute ocircumflex odieresis ograve otilde scaron uacute ucircumflex udieresis
ugrave yacute ydieresis zcaron exclamsmall Hungarumlautsmall dollaroldstyle dollarsuperior ampersandsmall Acutesmall
parenleftsuperior parenrightsuperior twodotenleader onedotenleader zerooldstyle oneoldstyle twooldstyle
threeoldstyle fouroldstyle fiveoldstyle sixoldstyle sevenoldstyle eightoldstyle nineoldstyle commasuperior
threequartersemdash periodsuperior questionsmall asuperior bsuperior centsuperior dsuperior esuperior isuperior
lsuperior msuperior nsuperior osuperior rsuperior ssuperior tsuperior ff ffi ffl parenleftinferior
parenrightinferior Circumflexsmall hyphensuperior Gravesmall Asmall Bsmall Csmall Dsmall Esmall Fsmall Gsmall Hsmall
Ismall Jsmall Ksmall Lsmall Msmall Nsmall Osmall Psmall Qsmall Rsmall Ssmall Tsmall Usmall Vsmall Wsmall Xsmall
Ysmall Zsmall colonmonetary onefitted rupiah Tildesmall exclamdownsmall centoldstyle Lslashsmall Scaronsmall
Zcaronsmall Dieresissmall Brevesmall Caronsmall Dotaccentsmall Macronsmall figuredash hypheninferior Ogoneksmall
Ringsmall Cedillasmall questiondownsmall oneeighth threeeighths fiveeighths seveneighths onethird twothirds
zerosuperior foursuperior fivesuperior sixsuperior sevensuperior eightsuperior ninesuperior zeroinferior oneinferior
twoinferior threeinferior fourinferior fiveinferior sixinferior seveninferior eightinferior nineinferior
centinferior dollarinferior periodinferior commainferior Agravesmall Aacutesmall Acircumflexsmall Atildesmall
Adieresissmall Aringsmall AEsmall Ccedillasmall Egravesmall Eacutesmall Ecircumflexsmall Edieresissmall Igravesmall
Iacutesmall Icircumflexsmall Idieresissmall Ethsmall Ntildesmall Ogravesmall Oacutesmall Ocircumflexsmall
Otildesmall Odieresissmall OEsmall Oslashsmall Ugravesmall Uacutesmall Ucircumflexsmall Udieresissmall Yacutesmall
Thornsmall Ydieresissmall 001.000 001.001 001.002 001.003 Black Bold Book Light Medium Regular Roman Semibold`
  .trim()
  .split(/\s/);

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));
/** The letters of the first of those names. */
const LETTERS = `\0${ASCII.replace("'", "’").replace("`", "‘")}${"¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ–†‡·¶•‚„”»…‰¿`´ˆ˜¯˘˙¨˚¸˝˛ˇ—ÆªŁØŒºæıłøœß¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž"}`;
/** The codes of the names after ASCII in the standard encoding. */
const HIGH_CODES = "¡¢£¤¥¦§¨©ª«¬\xad®¯±²³´¶·¸¹º»¼½¿ÁÂÃÄÅÆÇÈÊËÍÎÏÐáãèéêëñõøùúû";
const CODES = `\0${ASCII}${HIGH_CODES}`;
const LETTER_OF_NAME = new Map([...LETTERS].map((letter, at) => [STANDARD_NAMES[at], letter]));

export interface Usage {
  codes: number[];
  /** The glyphs that the PDF names for its codes. */
  names: string[];
}

export const standardName = (code: number): string =>
  STANDARD_NAMES[CODES.indexOf(String.fromCharCode(code))] ?? ".notdef";

/** Only Western European letters are known by name. */
export function letterOf(name: string): string | undefined {
  const digits = /^uni([\dA-F]{4})$/.exec(name)?.[1];
  if (digits) return String.fromCharCode(Number.parseInt(digits, 16));
  return name === ".notdef" ? "" : name === "Euro" ? "€" : LETTER_OF_NAME.get(name);
}

const [WINDOWS = "", MAC = ""] = ["windows-1252", "macintosh"].map((encoding) =>
  new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, code) => code)),
);

export const macCode = (letter: string): number => MAC.indexOf(letter);

/** What a code means in each of the usual encodings. */
export const lettersOfCode = (code: number): string => `${WINDOWS[code]}${MAC[code]}${letterOf(standardName(code))}`;

/** Viewers differ in how they find a code's glyph, so every glyph that one of them might choose is kept. */
export function wantedGlyphs(
  glyphs: string[],
  ownName: (code: number) => string | undefined,
  usage: Usage,
): Set<string> {
  const own = usage.codes.flatMap((code) => ownName(code) ?? []);
  const names = [...usage.names, ...own, ".notdef", "space", "hyphen", "bullet"];
  const letters = new Set([...names.map(letterOf), ...usage.codes.map(lettersOfCode).join("")].filter(Boolean));
  return new Set(glyphs.filter((glyph) => names.includes(glyph) || letters.has(letterOf(glyph))));
}
