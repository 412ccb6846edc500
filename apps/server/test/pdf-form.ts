import { madeOnce, program, scratchPath } from "./programs.ts";

const FORM = `
import sys, pikepdf
from pikepdf import Dictionary as D, Name as N, Array as A
pdf = pikepdf.new()
helv = pdf.make_indirect(D(Type=N.Font, Subtype=N.Type1, BaseFont=N.Helvetica))
for _ in range(2): pdf.add_blank_page(page_size=(400, 500))
pdf.pages[1].Rotate = 90
for page in pdf.pages: page.Annots = A()
def widget(rect, page=0, **keys):
    made = pdf.make_indirect(D(Subtype=N.Widget, Rect=rect, F=4, **{"MK": D(BC=[0], BG=[0.95]), **keys}))
    pdf.pages[page].Annots.append(made)
    return made
def parent(kids, **keys):
    made = pdf.make_indirect(D(Kids=kids, **keys))
    for kid in kids: kid.Parent = made
    return made
def states(on): return D(N=D({on: pdf.make_stream(b"", BBox=[0, 0, 9, 9])}))
fields = [
    parent([widget([20, 460, 200, 480], T="firstName"), widget([220, 460, 380, 480], T="Last_Name", Q=2)], T="Person", FT=N.Tx),
    widget([20, 380, 200, 450], T="Notes", FT=N.Tx, Ff=4096, DA="/Helv 12 Tf 0 0 1 rg"),
    widget([220, 430, 380, 450], T="Code", FT=N.Tx, Ff=1 << 24, MaxLen=6),
    widget([220, 400, 235, 415], T="Agree", FT=N.Btn, TU="I agree"),
    parent([widget([260 + 30 * i, 400, 275 + 30 * i, 415], AP=states(f"/{i}"), AS=N.Off) for i in range(2)], T="Size", FT=N.Btn, Ff=1 << 15, Opt=["Small", "Groß"]),
    widget([20, 350, 200, 370], T="Country", FT=N.Ch, Ff=1 << 17, Opt=[["cz", "Česko"], ["jp", "日本"]]),
    widget([220, 320, 380, 370], T="Days", FT=N.Ch, Ff=1 << 21, Opt=["Mon", "Tue", "Wed", "Thu", "Fri"]),
    widget([20, 320, 200, 340], T="Total", FT=N.Tx, Ff=1, V="kept", AA=D(C=D(S=N.JavaScript, JS=""))),
    widget([20, 240, 200, 300], T="Signature", FT=N.Sig, AP=D(N=pdf.make_stream(b"0.9 g 0 0 9 9 re f", BBox=[0, 0, 9, 9], Subtype=N.Form))),
    widget([50, 50, 70, 250], 1, T="Turned", FT=N.Tx, MK=D(R=90, BC=[0])),
]
pdf.Root.AcroForm = D(Fields=fields, DA="/Helv 0 Tf 0 g", DR=D(Font=D(Helv=helv)), NeedAppearances=True, CO=[fields[7]])
`;

/** A form with a field of each kind, whose second page is turned. `more` are Python statements that change `pdf`. */
export function pdfForm(more = "") {
  return madeOnce(["pdfForm", more], async () => {
    const path = scratchPath("form.pdf");
    await program(["python3", "-c", `${FORM}\n${more}\npdf.save(sys.argv[1])`, path]);
    return path;
  });
}
