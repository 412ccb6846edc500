import { madeOnce, program, scratchPath } from "./programs.ts";

/** Each page has its word in everything that belongs to it. */
export const RICH_WORDS = ["alder", "birch", "cedar", "damson"];

const SCRIPT = `
import sys, pikepdf
from pikepdf import Array, Dictionary as D, Name as N
pdf = pikepdf.new()
make, root, words = pdf.make_indirect, pdf.Root, sys.argv[2:]
font = make(D(Type=N.Font, Subtype=N.Type1, BaseFont=N.Helvetica))
shared = make(D(Font=D(F=font), XObject=D(), Pattern=D(), Properties=D()))
tree = make(D(Type=N.StructTreeRoot, RoleMap=D(Body=N.P)))
document = make(D(S=N.Document, P=tree, K=[], ActualText=" ".join(words)))
group, thread = make(D(T="tree", Kids=[])), make(D(Type=N.Thread))
pages = [pdf.add_blank_page().obj for _ in words]
layers, beads, names, tags, fields = [], [], [], [], []
for n, (page, word) in enumerate(zip(pages, words)):
    text = lambda y: f"BT /F 12 Tf 72 {y} Td ({word}) Tj ET".encode()
    shared.XObject[f"/X{n}"] = pdf.make_stream(text(600), Subtype=N.Form, BBox=[0, 0, 612, 792], Resources=shared)
    shared.Pattern[f"/P{n}"] = pdf.make_stream(
        f"% {word}".encode(), PatternType=1, PaintType=1, TilingType=1, BBox=[0, 0, 9, 9], XStep=9, YStep=9, Resources=shared)
    layers.append(make(D(Type=N.OCG, Name=word)))
    shared.Properties[f"/L{n}"] = layers[-1]
    page.Resources, page.StructParents = shared, n
    page.Contents = pdf.make_stream(
        b"/Body <</MCID 0>> BDC " + text(700) + f" EMC /OC /L{n} BDC /X{n} Do EMC /Pattern cs /P{n} scn".encode())
    fields.append(make(D(Subtype=N.Widget, FT=N.Tx, T=f"f{n}", V=word, Rect=[72, 9, 200, 30], Parent=group, P=page)))
    group.Kids.append(fields[-1])
    link = make(D(Subtype=N.Link, Rect=[9, 9, 30, 30], A=D(S=N.GoTo, D=f"place{(n + 1) % len(words)}")))
    note = make(D(Subtype=N.Text, Rect=[9, 40, 30, 60], Contents=word, P=page))
    if n: note.IRT = pages[n - 1].Annots[2]
    page.Annots = [fields[-1], link, note]
    names += [f"place{n}", Array([page, N.Fit])]
    tags.append(make(D(S=N.Body, P=document, Pg=page, Alt=word, ID=f"id{n}", K=[0, D(Type=N.OBJR, Obj=link)])))
    beads.append(make(D(Type=N.Bead, P=page, R=[0, 0, 9, 9], T=thread)))
    page.B = [beads[-1]]
for n, bead in enumerate(beads):
    bead.V, bead.N, tags[n].Ref = beads[n - 1], beads[(n + 1) % len(beads)], [tags[n - 1]]
    fields[n].AA = D(U=D(S=N.ResetForm, Fields=fields))
thread.F, tree.K, document.K = beads[0], document, tags
tree.ParentTree = D(Nums=[part for n, tag in enumerate(tags) for part in (n, Array([tag]))])
root.StructTreeRoot, root.MarkInfo, root.Lang, root.Threads = tree, D(Marked=True), "cs", [thread]
root.AcroForm, root.Names = D(Fields=[group], DR=shared, DA="/F 0 Tf"), D(Dests=D(Names=names))
root.OCProperties = D(OCGs=layers, D=D(OFF=layers, Order=layers))
root.PageLabels, root.OpenAction = D(Nums=[0, D(S=N.r)]), Array([pages[1], N.Fit])
pdf.docinfo.Title = "Trees"
pdf.attachments["data.csv"] = pikepdf.AttachedFileSpec(pdf, b"1,2")
with pdf.open_outline() as outline:
    outline.root.extend(pikepdf.OutlineItem(word, n) for n, word in enumerate(words))
pdf.save(sys.argv[1])`;

/** A PDF whose pages are tied together in every way: by resources, tags, links, fields, comments and a thread. */
export function richPdf() {
  return madeOnce(["richPdf"], async () => {
    const path = scratchPath("trees.pdf");
    await program(["python3", "-c", SCRIPT, path, ...RICH_WORDS]);
    return path;
  });
}

/** Those words that are anywhere in the file, even in objects that nothing uses. */
export async function wordsLeftIn(path: string) {
  const everything = await program(["qpdf", "--qdf", "--preserve-unreferenced", "--object-streams=disable", path, "-"]);
  return RICH_WORDS.filter((word) => everything.includes(word));
}

/** The tagged texts in reading order, as Poppler finds them. */
export async function taggedTexts(path: string) {
  const tree = await program(["pdfinfo", "-struct-text", path]);
  return [...tree.matchAll(/^ +"(.+)"$/gm)].map(([, text]) => text);
}
