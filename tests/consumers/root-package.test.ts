import { existsSync } from "node:fs";
import { copyFile, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ConfigReply, FormatsReply } from "@filewright/protocol";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { newAddress, PASSWORD } from "../../apps/server/test/accounts/users.ts";
import { fromMarkdown } from "../../apps/server/test/documents/make.ts";
import { useServer } from "../../apps/server/test/harness.ts";
import { pageTexts } from "../../apps/server/test/pdf.ts";
import { card, expectCard } from "../../apps/server/test/pictures.ts";
import { program } from "../../apps/server/test/programs.ts";
import { ServerProcess } from "../../apps/server/test/server-process.ts";
import { addFiles, downloadBy, press } from "../support/actions.ts";
import { launchBrowser } from "../support/browser.ts";
import { errorsOf, whenReady } from "../support/site.ts";
import { emptyProject, install, outside, pack, runIn } from "./support/project.ts";

const project = await emptyProject();
const installedFiles = () => readdir(join(project, "node_modules/filewright"), { recursive: true });
const filewright = (...args: string[]) => runIn(project, "npx", "--no", "--", "filewright", ...args);
const letter = await fromMarkdown("letter.docx", "Dear harbour master");
const tarball = await pack(".");

test("the tarball has every file of the server that is not compiled, and no source or test", async () => {
  const shipped = (await program(["tar", "-tf", tarball])).split("\n").map((path) => path.replace("package/", ""));
  const tracked = await program(["git", "ls-files", "apps/server/src", "supabase/migrations"], {
    cwd: packagePath("."),
  });
  expect(tracked.split("\n").filter((path) => !path.endsWith(".ts") && !shipped.includes(path))).toEqual([]);
  expect(shipped.filter((path) => /(?<!\.d)\.tsx?$|\.test\.|__pycache__|node_modules/.test(path))).toEqual([]);
});

test("the root package asks for what the SDK and the widgets need, at their versions", async () => {
  const needs = async (folder: string) =>
    JSON.parse(await readFile(packagePath(`${folder}/package.json`), "utf8")).dependencies;
  const { "@filewright/sdk": _, ...ofWidgets } = await needs("packages/react-widgets");
  expect(await needs(".")).toMatchObject({ ...(await needs("packages/sdk")), ...ofWidgets });
});

test("it installs, and sets its engines up", async () => {
  await install(project, tarball);
  await filewright("setup");
  expect(existsSync(join(project, "node_modules/@filewright"))).toBe(false);
}, 900_000);

describe("filewright serve", () => {
  const fromSource = useServer();
  const server = new ServerProcess({}, outside(project, ["node_modules/.bin/filewright", "serve"]));
  let filesBefore: string[];

  beforeAll(async () => {
    filesBefore = await installedFiles();
    await server.open();
  });
  afterAll(() => server.stop());

  async function visit(path: string) {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ baseURL: server.url });
    page.setDefaultTimeout(60_000);
    const errors = errorsOf(page);
    await page.goto(path);
    return { page, errors };
  }

  test("offers all that the checkout does", async () => {
    const offer = async (api: typeof server | typeof fromSource) => [
      (await api.json<FormatsReply>("GET", "/api/formats")).formats,
      (await api.json<ConfigReply>("GET", "/api/config")).tools,
    ];
    expect(await offer(server)).toEqual(await offer(fromSource));
  });

  test("a visitor signs up on the site, and converts a Word file and a picture", async () => {
    const { page, errors } = await visit("/signup");
    await whenReady(page);
    await page.getByLabel("Email", { exact: true }).fill(newAddress());
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await press(page, "Sign Up");
    await page.waitForURL("/dashboard");

    await page.goto("/");
    await addFiles(page, letter, await card("card.png"));
    await page.getByLabel("Convert letter.docx to").selectOption("pdf");
    await page.getByLabel("Convert card.png to").selectOption("webp");
    await press(page, "Convert");
    const download = async (name: string) => (await downloadBy(page, () => press(page, `Download: ${name}`))).path;
    expect(await pageTexts(await download("letter.docx"))).toEqual(["Dear harbour master"]);
    await expectCard(await download("card.png"));
    expect(errors).toEqual([]);
  });

  test("the embed script and the catalogue load whole", async () => {
    const { page, errors } = await visit("/storybook");
    const frame = page.frameLocator("#storybook-preview-iframe");
    await frame.getByRole("heading", { name: "Filewright's widgets" }).waitFor();
    await page.goto(new URL("?path=/docs/convert-converter--docs", page.url()).href);
    await frame.getByText("Show code").click();
    await expect
      .poll(() => frame.locator("pre.prismjs").textContent())
      .toContain("<FilewrightProvider client={client}>");
    await page.evaluate("import('/embed.js')");
    expect(await page.evaluate(() => customElements.get("filewright-converter") !== undefined)).toBe(true);
    expect(errors).toEqual([]);
  });

  test("nothing was written into the package's folder", async () => {
    expect(await installedFiles()).toEqual(filesBefore);
  });
});

test("npx filewright convert works with no server", async () => {
  await copyFile(letter, join(project, "a.docx"));
  await filewright("convert", "a.docx", "--to", "pdf");
  expect(await pageTexts(join(project, "a.pdf"))).toEqual(["Dear harbour master"]);
});
