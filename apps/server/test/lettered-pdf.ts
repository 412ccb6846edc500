import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { pageTexts } from "./pdf.ts";
import { madeOnce, program, scratchPath } from "./programs.ts";

const WORDS = ["Zbigniew Quax", "Second wéek"];

const MAKE = `
import io, subprocess, sys, pikepdf, uharfbuzz
from fontTools import t1Lib, ttLib
from pikepdf import Dictionary as D, Name as N
encoded, texts = sys.argv[2] == "true", sys.argv[3:]
letters = list(dict.fromkeys("".join(texts)))
pdf = pikepdf.new()
def path_of(pattern): return subprocess.check_output(["fc-list", "-f", "%{file}\\\\n", pattern], text=True).split("\\n")[0]
def cut(pattern, flags=0):
    plan = uharfbuzz.SubsetInput()
    plan.flags = flags
    plan.unicode_set.update(set(map(ord, letters)))
    plan.layout_feature_tag_set.clear()
    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path_of(pattern)))
    return ttLib.TTFont(io.BytesIO(uharfbuzz.subset(face, plan).blob.data))
def saved(font):
    font.save(data := io.BytesIO())
    return data.getvalue()
def described(key, data, flags=32, **entries):
    return D({"/Type": N.FontDescriptor, "/FontName": N("/ABCDEF+Face"), "/Flags": flags, key: pdf.make_stream(data, **entries)})
def table(codes, digits):
    pairs = "".join(f"<{code:0{digits}x}> <{ord(letter):04x}>\\n" for letter, code in codes.items())
    return pdf.make_stream(f"begincmap 1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange {len(codes)} beginbfchar\\n{pairs}endbfchar endcmap".encode())
def simple(kind, descriptor, codes, **entries):
    widths = [700 * (code in codes.values()) for code in range(max(codes.values()) + 1)]
    return D(Subtype=kind, FontDescriptor=descriptor, FirstChar=0, LastChar=len(widths) - 1, Widths=widths, ToUnicode=table(codes, 2), **entries), codes, 2
def composite(kind, descriptor, codes, **entries):
    system = D(Registry="Adobe", Ordering="Identity", Supplement=0)
    face = D(Type=N.Font, Subtype=kind, BaseFont=N("/ABCDEF+Face"), FontDescriptor=descriptor, CIDSystemInfo=system, W=[each for code in codes.values() for each in (code, [700])], **entries)
    return D(Subtype=N.Type0, Encoding=N("/Identity-H"), DescendantFonts=[face], ToUnicode=table(codes, 4)), codes, 4
latin, by_use = {letter: ord(letter) for letter in letters}, {letter: code for code, letter in enumerate(letters, 1)}
sans, cjk, roman = cut("Liberation Sans:style=Regular"), cut("Noto Sans CJK JP:style=Regular"), cut("Nimbus Roman:style=Regular:fontformat=CFF")
name_of = lambda font, letter: font.getBestCmap()[ord(letter)]
glyphs = lambda font: {letter: font.getGlyphID(name_of(font, letter)) for letter in letters}
symbolic = ttLib.TTFont(io.BytesIO(plain := saved(sans)))
symbolic["cmap"].tables = [own := ttLib.getTableModule("cmap").CmapSubtable.newSubtable(6)]
own.platformID, own.platEncID, own.language = 1, 0, 0
own.cmap = {by_use[letter]: symbolic.getGlyphName(glyph) for letter, glyph in glyphs(sans).items()}
order = pdf.make_stream(b"".join(glyph.to_bytes(2, "big") for glyph in [0, *glyphs(sans).values()]))
type1 = t1Lib.read(path_of("Nimbus Roman:style=Regular:fontformat=Type 1"))[0]
clear, zeros = type1.index(b"eexec") + 6, type1.index(b"0" * 64)
named = D(Differences=[1, *(N("/" + name_of(roman, letter)) for letter in letters)])
drawings = D({str(name): pdf.make_stream(b"700 0 0 0 700 700 d1 0 0 600 %d re f" % (20 * at)) for at, name in enumerate(list(named.Differences)[1:], 1)})
type3 = simple(N.Type3, D(Type=N.FontDescriptor, Flags=4), by_use, Encoding=named, CharProcs=drawings, FontMatrix=[0.001, 0, 0, 0.001, 0, 0], FontBBox=[0, 0, 700, 700])
fonts = [
    simple(N.TrueType, described("/FontFile2", saved(symbolic), 4), by_use),
    composite(N.CIDFontType2, described("/FontFile2", plain), by_use, CIDToGIDMap=order),
    simple(N.TrueType, described("/FontFile2", plain), latin, Encoding=N.WinAnsiEncoding),
    composite(N.CIDFontType2, described("/FontFile2", plain), {letter: 9 * code for letter, code in by_use.items()}, CIDToGIDMap=pdf.make_stream(b"".join(bytes(16) * (at > 0) + glyph.to_bytes(2, "big") for at, glyph in enumerate([0, *glyphs(sans).values()])))),
    simple(N.Type1, described("/FontFile3", roman["CFF "].compile(roman), Subtype=N.Type1C), latin, Encoding=N.WinAnsiEncoding),
    composite(N.CIDFontType0, described("/FontFile3", roman["CFF "].compile(roman), Subtype=N.CIDFontType0C), glyphs(roman)),
    composite(N.CIDFontType0, described("/FontFile3", cjk["CFF "].compile(cjk), Subtype=N.CIDFontType0C), {letter: int(name_of(cjk, letter)[3:]) for letter in letters}),
    simple(N.Type1, described("/FontFile", type1, Length1=clear, Length2=zeros - clear, Length3=len(type1) - zeros), latin, Encoding=N.WinAnsiEncoding),
    type3,
    simple(N.Type1, described("/FontFile3", saved(roman), Subtype=N.OpenType), latin, Encoding=N.WinAnsiEncoding),
    simple(N.TrueType, described("/FontFile2", plain), latin, Encoding=N.WinAnsiEncoding),
]
# Word keeps each glyph in its place, and gives the font's name no tag.
sparse = cut("Liberation Sans:style=Regular", uharfbuzz.SubsetFlags.RETAIN_GIDS)
fonts.append(composite(N.CIDFontType2, described("/FontFile2", saved(sparse)), glyphs(sparse), CIDToGIDMap=N.Identity))
untagged = fonts[-1][0].DescendantFonts[0]
untagged.BaseFont = untagged.FontDescriptor.FontName = N.Face
if encoded:
    cids = {letter: int(name_of(cjk, letter)[3:]) for letter in letters}
    font = composite(N.CIDFontType0, described("/FontFile3", cjk["CFF "].compile(cjk), Subtype=N.CIDFontType0C), cids)[0]
    pairs = "".join(f"<{ord(letter):02x}> {cid}\\n" for letter, cid in cids.items())
    font.Encoding = pdf.make_stream(f"/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Own def 1 begincodespacerange <00> <ff> endcodespacerange {len(cids)} begincidchar\\n{pairs}endcidchar endcmap end end".encode(), Type=N.CMap, CMapName=N.Own)
    font.ToUnicode = table(latin, 2)
    fonts.append((font, latin, 2))
for font, _, _ in fonts: font.Type, font.BaseFont = N.Font, N("/ABCDEF+Face")
resources = pdf.make_indirect(D(Font=D({f"/F{at}": pdf.make_indirect(font) for at, (font, _, _) in enumerate(fonts)})))
pdf.Root.AcroForm = D(Fields=[pdf.make_indirect(D(T="entry", FT=N.Tx, DA="/F10 9 Tf"))], DR=D(Font=D(F10=resources.Font.F10)))
for text in texts:
    lines = [f"BT /F{at} 20 Tf 20 {370 - 28 * at} Td [<{''.join(f'{codes[letter]:0{digits}x}' for letter in text)}> 5] TJ ET" for at, (_, codes, digits) in enumerate(fonts)]
    form = pdf.make_stream(lines[0].encode(), Subtype=N.Form, BBox=[0, 0, 300, 400], Resources=D(Font=D(F0=resources.Font.F0)))
    page = pdf.add_blank_page(page_size=(300, 400))
    page.Resources, page.Contents = D(Font=resources.Font, XObject=D(X=form)), pdf.make_stream("\\n".join(["/X Do", *lines[1:]]).encode())
pdf.save(sys.argv[1])`;

/** Two pages with a line in each kind of font, whose subset they share. The device refuses the font with its own encoding. */
export function letteredPdf(withEncoded = true) {
  return madeOnce(["letteredPdf", withEncoded], async () => {
    const path = scratchPath("letters.pdf");
    await program(["python3", "-c", MAKE, path, `${withEncoded}`, ...WORDS]);
    return path;
  });
}

const READ = `
import io, json, re, sys, pikepdf
from fontTools import t1Lib, ttLib
pdf = pikepdf.open(sys.argv[1])
def shapes(face):
    if "/CharProcs" in face: return len(face.CharProcs.keys()) - 1
    [(key, data)] = [(key, each.read_bytes()) for key, each in face.FontDescriptor.items() if "File" in key]
    if key == "/FontFile2":
        return sum(bool(getattr(each, "data", b"")) for each in list(ttLib.TTFont(io.BytesIO(data))["glyf"].glyphs.values())[1:])
    if key == "/FontFile":
        open(path := sys.argv[2], "wb").write(data)
        return len(set(t1Lib.T1Font(path)["CharStrings"]) - {".notdef", "space", "hyphen", "bullet"})
    (table := ttLib.newTable("CFF ")).decompile(data, ttLib.TTFont())
    strings = table.cff.topDictIndex[0].CharStrings.charStringsIndex
    return sum(len(strings[at].bytecode) > 1 for at in range(1, len(strings))) - 1
fonts = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/ToUnicode" in each]
letters = lambda font: "".join(chr(int(code, 16)) for code in re.findall(rb"> <(00\\w\\w)>", font.ToUnicode.read_bytes()))
print(json.dumps([[letters(font).replace(" ", ""), shapes(font.get("/DescendantFonts", [font])[0])] for font in fonts]))`;

/** For each font: the letters that it lists, in the order of their codes, and how many shapes it has. */
export async function lettersInFonts(path: string): Promise<[letters: string, shapes: number][]> {
  return JSON.parse(await program(["python3", "-c", READ, path, scratchPath("font.pfa")])).sort();
}

/** The last page as Poppler draws and reads it. */
export async function lastPageOf(path: string) {
  const [texts, picture] = [await pageTexts(path), scratchPath("page")];
  await program(["pdftoppm", "-gray", "-singlefile", "-f", `${texts.length}`, "-r", "72", path, picture]);
  return [texts.at(-1), hash("sha256", await readFile(`${picture}.pgm`))];
}

/** The second page's nine letters. Where a code has other meanings in other encodings, two more shapes stay. */
export const KEPT_LETTERS = [
  ...Array(5).fill(["Scdeknowé", 10]),
  ...Array(5).fill(["Scdeknowé", 9]),
  ["Scdeknowé", 11],
  ["newScodék", 10],
  ["newScodék", 9],
].sort();
