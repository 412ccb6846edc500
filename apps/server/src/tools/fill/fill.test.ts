import { readFile } from "node:fs/promises";
import { createClient } from "@filewright/sdk";
import { expect, test } from "vitest";
import { start } from "../../../test/command.ts";
import { refusal, useServer } from "../../../test/harness.ts";
import { FIELDS, pageTexts, pdfOfWords, readPdf, redBox } from "../../../test/pdf.ts";
import { pdfForm } from "../../../test/pdf-form.ts";
import { program, scratchFolder } from "../../../test/programs.ts";
import { smallPicture } from "../../../test/samples.ts";

const server = useServer();

const NOTES = `${"A long note that must wrap. ".repeat(9)}\n日本語 end`;
const VALUES = {
  "Person.firstName": "Žofie किताब",
  "Person.Last_Name": "محمد",
  Notes: NOTES,
  Code: "1234",
  Agree: true,
  Size: "Groß",
  Country: "jp",
  Days: ["Thu", "Fri"],
  Turned: "Upright",
};
const SHOWN = ["Žofie किताब", "محمد", "日本語 end", "日本", "Fri", "kept"];
const SIGNATURE = { page: 1, box: { left: 0.1, top: 0.42, width: 0.2, height: 0.08 } };

test("the SDK lists a form and fills each kind of field, and a viewer shows the values", async () => {
  const client = createClient({ baseUrl: server.url });
  const fieldsOf = async (id: string) =>
    Object.fromEntries((await (await client.preview(id)).fields()).map((field) => [field.name, field]));
  const fields = { ...VALUES, Code: 1234, Size: "groß", Country: "日本" };
  const { files, warnings } = await client.fill(new File([await readFile(await pdfForm())], "form.pdf"), { fields });
  expect(warnings).toEqual([]);

  const listed = await fieldsOf(files[0].id);
  expect(listed).toMatchObject(Object.fromEntries(Object.entries(VALUES).map(([name, value]) => [name, { value }])));
  expect(listed).toMatchObject({
    Code: { comb: true, maxLength: 6 },
    Agree: { type: "checkbox", label: "I agree" },
    Size: { type: "radio", boxes: [{ choice: "Small" }, { choice: "Groß" }] },
    Total: { readOnly: true, value: "kept" },
    Turned: { boxes: [{ page: 2, box: { left: 0.1, top: 0.125, width: 0.4, height: 0.05 } }] },
  });

  const { path } = await server.download({ file: files[0].id, name: files[0].name });
  const [first, second] = await pageTexts(path);
  expect([SHOWN.filter((text) => !first.includes(text)), first.match(/wrap\./g)?.length, second]).toEqual([
    [],
    9,
    "Upright",
  ]);

  const cleared = await client.fill(files[0], { fields: { Notes: "", Agree: "no", Size: "", Days: [] } });
  const empty = { Notes: { value: "" }, Agree: { value: false }, Size: { value: "" }, Days: { value: [] } };
  expect(await fieldsOf(cleared.files[0].id)).toMatchObject({ ...empty, Code: { value: "1234" } });
});

test("one job fills, signs, writes and flattens, and a tagged form stays tagged", async () => {
  const tagged = await pdfForm(`
tree = pdf.Root.StructTreeRoot = pdf.make_indirect(D(Type=N.StructTreeRoot))
tree.K = pdf.make_indirect(D(S=N.Form, P=tree, K=D(Type=N.OBJR, Obj=fields[1])))
tree.ParentTree, fields[1].StructParent = D(Nums=[0, tree.K]), 0`);
  const texts = [
    { page: 2, text: "Signed in שלום", color: "#ff0000", box: { left: 0.5, top: 0.5, width: 0.4, height: 0.1 } },
  ];
  const options = { fields: VALUES, images: [SIGNATURE], texts, flatten: true };
  const { path, name } = await server.run("fill", [tagged, await smallPicture()], options);
  const [first, second] = await pageTexts(path);
  expect([name, SHOWN.filter((text) => !first.includes(text))]).toEqual(["form-filled.pdf", []]);
  expect(second).toMatch(/Upright.*Signed in/);
  expect(await redBox(path)).toEqual([10, 42, 30, 50]);
  expect((await redBox(path, 2)).slice(0, 2)).toEqual([50, 50]);
  expect(await program(["pdfinfo", path])).toMatch(/Form:\s+none/);
  const objects = await program(["qpdf", "--qdf", path, "-"]);
  expect([objects.includes("/Widget"), objects.match(/\/Type \/OBJR/g)?.length]).toEqual([false, 3]);
});

test("a signature is not hidden by a field's background, and the XFA version cannot show old values", async () => {
  const form = await pdfForm(`pdf.Root.AcroForm.XFA = pdf.make_stream(b"<xdp/>")`);
  const options = { fields: { Total: "12" }, images: [SIGNATURE] };
  const { path, warnings } = await server.run("fill", [form, await smallPicture()], options);
  expect(await redBox(path)).toEqual([10, 42, 30, 50]);
  expect(warnings).toEqual(["pdf_form_logic_lost"]);
  expect(await readPdf(path, `document.xref_get_key(document.pdf_catalog(), "AcroForm/XFA")[0]`)).toBe("null");
});

const INVOICE = `
def script(code): return D(S=N.JavaScript, JS=code)
def row(at, name, **scripts):
    return widget([20, 210 - 20 * at, 200, 226 - 20 * at], T=name, FT=N.Tx, AA=D(**{key: script(code) for key, code in scripts.items()}))
money = 'AFNumber_Format(2, 0, 0, 0, "$", true)'
sums = [
    row(2, "Sum", C='AFSimple_Calculate("SUM", new Array("Price"))', F=money),
    row(3, "Due", C='event.value = gross(this.getField("Sum").value)', F='AFNumber_Format(2, 2, 0, 0, " €", false)'),
    row(4, "Broken", C="event.value = missing()"),
    row(8, "Copy", C='event.value = getField("Card").value'),
]
others = [row(5, "Rate", F="AFPercent_Format(1, 0)"), row(6, "Day", F='AFDate_FormatEx("d mmm yyyy")'), row(7, "Phone", F="AFSpecial_Format(2)"), row(9, "Card")]
pdf.Root.AcroForm.Fields.extend([parent([row(0, "0", F=money), row(1, "1", F=money)], T="Price"), *sums, *others])
pdf.Root.AcroForm.CO = sums
pdf.Root.Names = D(JavaScript=D(Names=["tax", script('function gross(net) { return net * (1 + getField("Rate").value); }')]))`;

test("a form's scripts calculate its totals and format its entries, and one that fails is named", async () => {
  const [phone, card] = ["+44 20 7946 0958", "4111 1111 1111 1111"];
  const fields = { "Price.0": "1,234.50", "Price.1": 0.125, Rate: 0.2, Day: "2031-03-04", Phone: phone, Card: card };
  const form = await pdfForm(INVOICE);
  const { path, job } = await server.run("fill", [form], { fields });
  expect((await pageTexts(path))[0]).toContain(`$1,234.50 $0.13 $1,234.63 1.481,55 € 20.0% 4 Mar 2031 ${phone}`);
  expect(Object.fromEntries(await readPdf(path, FIELDS))).toMatchObject({
    Sum: "1234.625",
    Due: "1481.55",
    Copy: card,
  });
  expect(job.warnings).toMatchObject([{ code: "form_not_calculated", params: { fields: "Broken" } }]);

  const coded = await pdfForm(
    `${INVOICE}\nsums[2].AA.C.JS = 'event.value = getField("Card").value + getField("Price.0").value'`,
  );
  const zeros = await server.run("fill", [coded], { fields: { Card: "01234", "Price.0": "08" } });
  expect(Object.fromEntries(await readPdf(zeros.path, FIELDS))).toMatchObject({ Copy: "01234", Broken: "1242" });

  const given = await server.run("fill", [form], {
    fields: { "Price.0": "free", Sum: 10, Broken: "x" },
    flatten: true,
  });
  expect([(await pageTexts(given.path))[0], given.warnings]).toEqual([
    expect.stringContaining("free $10.00 10,00 € x"),
    [],
  ]);

  const endless = ["while (true) {}", "while (true) [].indexOf.call({ length: 2e9 }, 1)"].map(async (code) => {
    const file = await pdfForm(`fields[7].AA.C.JS = "${code}"`);
    return (await server.run("fill", [file], { fields: { Code: "1" } })).warnings;
  });
  expect(await Promise.all(endless)).toEqual([["form_not_calculated"], ["form_not_calculated"]]);
});

test("a wrong name or value gets an error that names the right ones, and nothing is cut off", async () => {
  const form = await pdfForm();
  const cases = [
    [{ fields: { firstname: "x" } }, "Its fields are “Person.firstName”, "],
    [{ fields: { Size: "Large" } }, "Its choices are “Small”, “Groß”"],
    [{ fields: { Country: ["cz", "jp"] } }, "only one choice"],
    [{ fields: { Agree: "maybe" } }, "true or false"],
    [{ fields: { Code: "1234567" } }, "at most 6 characters"],
    [{ fields: { Notes: "word ".repeat(800) } }, "too small for this text"],
    [{ texts: [{ ...SIGNATURE, text: "word ".repeat(800) }] }, "does not fit its box"],
    [{ texts: [{ ...SIGNATURE, page: 3, text: "x" }] }, "no page 3"],
    [{ images: [SIGNATURE] }, "no such file"],
    [{}, "Give “fields”"],
  ] as const;
  for (const [options, cause] of cases) {
    const { code, error } = await refusal(server.run("fill", [form], options));
    expect([code, error]).toEqual(["invalid_request", expect.stringContaining(cause)]);
  }
  const plain = await pdfOfWords(["a", "b", "c"]);
  expect((await refusal(server.run("fill", [plain], { fields: { a: "b" } }))).error).toContain("has no form fields");
});

test("the command lists a form's fields", async () => {
  const { stdout } = await start(scratchFolder(), ["fields", await pdfForm()], { FILEWRIGHT_SERVER: server.url }).ended;
  expect(String(stdout)).toContain('"Size": "" (radio; page 1; choices: "Small", "Groß")');
});
