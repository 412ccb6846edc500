import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { encrypted, pageTexts, pdfOfWords } from "../../../test/pdf.ts";
import { program } from "../../../test/programs.ts";

const server = useServer();
const encryptionOf = (path: string, password: string) =>
  program(["qpdf", "--show-encryption", `--password=${password}`, path]);

test("the restrictions hold for whoever has the new password, until the file is unlocked", async () => {
  const [file, password] = [await encrypted(await pdfOfWords(["lantern"]), "old"), "пароль 密码 é"];
  const { path, warnings } = await server.run("protect", [file], {
    password: "old",
    new_password: password,
    allow: ["print", "fill"],
  });
  expect([await pageTexts(path, password), warnings]).toEqual([["lantern"], []]);
  for (const wrong of ["", "old", "owner"]) await expect(pageTexts(path, wrong)).rejects.toThrow(/password/);
  const encryption = await encryptionOf(path, password);
  expect(encryption).toMatch(/R = 6.*is user password.*file encryption method: AESv3/s);
  expect(encryption).not.toContain("is owner password");
  expect([...encryption.matchAll(/^(.+): allowed/gm)].map(([, action]) => action)).toEqual([
    "extract for accessibility",
    "print low resolution",
    "print high resolution",
    "modify forms",
  ]);

  expect((await refusal(server.run("unlock", [path]))).code).toBe("password_required");
  expect((await refusal(server.run("unlock", [path], { password: "old" }))).code).toBe("wrong_password");
  const unlocked = await server.run("unlock", [path], { password });
  expect([await encryptionOf(unlocked.path, ""), unlocked.warnings]).toEqual(["File is not encrypted\n", []]);
  expect((await server.run("unlock", [unlocked.path])).warnings).toEqual(["pdf_not_protected"]);
});

test("restrictions need no password to open, and the owner's lifts them", async () => {
  const { path } = await server.run("protect", [await pdfOfWords(["lantern"])], { allow: [], owner_password: "mine" });
  expect(await program(["pdfinfo", path])).toMatch(/print:no copy:no change:no addNotes:no/);
  expect(await encryptionOf(path, "mine")).toContain("is owner password");
});

test("a password opens in both its spellings, or is refused", async () => {
  const file = await pdfOfWords(["lantern"]);
  const { path, warnings } = await server.run("protect", [file], { new_password: "e\u0301ａ", password: "unneeded" });
  expect(warnings).toEqual([]);
  expect(await pageTexts(path, "e\u0301ａ")).toEqual(["lantern"]);
  expect(await encryptionOf(path, "éa")).toContain("is owner password");

  const reasonOf = async (options: object) => (await refusal(server.run("protect", [file], options))).params?.reason;
  expect(await reasonOf({})).toBe("nothing_to_protect");
  expect(await reasonOf({ new_password: "e\u0301", allow: [] })).toBe("password_characters");
  expect(await reasonOf({ new_password: "a\u200bb" })).toBe("password_characters");
  expect(await reasonOf({ new_password: "é".repeat(64) })).toBe("password_too_long");
  expect(await reasonOf({ new_password: "a", owner_password: "a", allow: [] })).toBe("same_passwords");
});

test("an old cipher opens with a password that is not ASCII", async () => {
  const [plain, old] = [await pdfOfWords(["lantern"]), await pdfOfWords(["replaced"])];
  await program(["qpdf", "--allow-weak-crypto", "--encrypt", "Größe", "owner", "128", "--", plain, old]);
  expect(await pageTexts((await server.run("unlock", [old], { password: "Größe" })).path)).toEqual(["lantern"]);
});
