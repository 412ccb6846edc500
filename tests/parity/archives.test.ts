import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, readBack, textsOf } from "../../apps/server/test/archives/read-back.ts";
import { makeZip } from "../../apps/server/test/archives/zip.ts";
import { refusal } from "../../apps/server/test/harness.ts";
import { saved } from "../../apps/server/test/media.ts";
import { program } from "../../apps/server/test/programs.ts";
import { inEachBrowser } from "./support/backends.ts";

const zipOf = (members: Parameters<typeof makeZip>[0]) => saved("files.zip", makeZip(members));

const TRICKY = await zipOf([
  { name: "docs/" },
  { name: "docs/a.txt", data: "ant" },
  { name: "docs/a.txt", data: "again" },
  { name: "../../outside.txt", data: "bee" },
  { name: "windows\\path.txt", data: "cat" },
  { name: Buffer.from("été sans drapeau.txt"), data: "" },
  { name: "link", data: "docs/a.txt", mode: 0o120777 },
  { name: "secrets", data: "/etc/passwd", mode: 0o120777 },
]);
const SHIFT_JIS = await zipOf([{ name: Buffer.from("93fa967b8cea2e747874", "hex"), data: "dog" }]);
const CUT_OFF = await saved("cut.zip", makeZip([{ name: "a.txt", data: "ant ".repeat(99) }]).subarray(0, 45));
const UNDERSTATED = await zipOf([{ name: "a.txt", data: "ant ".repeat(99_999), statedSize: 5 }]);
const folder = await folderOf({ "a.txt": "ant", "b.txt": "bee ".repeat(50_000), "empty.txt": "" });
const FILES = ["a.txt", "b.txt", "empty.txt"].map((name) => join(folder, name));

inEachBrowser(({ onBoth, onDevice }) => {
  test("files and folders are packed under the same safe names", async () => {
    const options = { paths: ["été/a.txt", "été/A.txt", "../con.txt"], folders: ["none"] };
    const { device, server } = await onBoth("archive", FILES, options);
    expect(await readBack(device.path)).toEqual(await readBack(server.path));
    expect(device.codes).toEqual(["entries_renamed"]);
    expect(device.content.length).toBeLessThan(2000);
  });

  test("each opens the protected ZIP of the other", async () => {
    const { device, server } = await onBoth("archive", FILES, { password: "sesame 9" });
    expect(await readBack(device.path, "sesame 9")).toEqual(await readBack(server.path, "sesame 9"));
    expect(textsOf(await onDevice("extract", [server.path], { password: "sesame 9" }))["a.txt"]).toBe("ant");
    expect(await refusal(onDevice("extract", [server.path]))).toMatchObject({ code: "password_required" });
    const wrong = await refusal(onDevice("extract", [server.path], { password: "no" }));
    expect(wrong).toMatchObject({ code: "wrong_password" });
  });

  test("a file's date and permissions are packed", async () => {
    const options = { dates: ["2019-03-04T05:06:08Z"], modes: ["755"] };
    const { device, server } = await onBoth("archive", FILES.slice(0, 1), options);
    for (const { path } of [device, server]) {
      expect(await program(["bsdtar", "-tvf", path])).toMatch(/^-rwxr-xr-x .* 2019 a\.txt$/m);
    }
  });

  test("unsafe names, repeated names and links are extracted alike", async () => {
    const { device, server } = await onBoth("extract", [TRICKY]);
    expect(textsOf(device)).toEqual(textsOf(server));
    expect(device.codes).toEqual(["entries_renamed", "links_copied", "links_dropped"]);
  });

  test("names are read in the chosen encoding, and a guess is admitted", async () => {
    expect((await onBoth("extract", [SHIFT_JIS], { encoding: "shift_jis" })).device.name).toBe("日本語.txt");
    expect((await onDevice("extract", [SHIFT_JIS])).codes).toEqual(["names_encoding_guessed"]);
  });

  test("a damaged ZIP, and what only a server can do, are refused", async () => {
    for (const file of [CUT_OFF, UNDERSTATED]) {
      expect(await refusal(onDevice("extract", [file]))).toMatchObject({ code: "damaged_file" });
    }
    const refused = await refusal(onDevice("archive", FILES, { format: "7z" }));
    expect(refused).toMatchObject({ code: "unsupported_conversion", params: { reason: "device" } });
  });
});
