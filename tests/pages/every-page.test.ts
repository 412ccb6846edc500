import { describe, expect, test } from "vitest";
import { newUser, pack } from "../../apps/server/test/accounts/users.ts";
import { card } from "../../apps/server/test/pictures.ts";
import { addFiles, press } from "../support/actions.ts";
import { see, signIn, useSite, whenReady } from "../support/site.ts";
import { PATHS } from "./built-site.ts";
import { expectFlawless, flawsOf, tabFor, VIEWS } from "./inspect.ts";

const GUARDED = ["/dashboard", "/dashboard/old", "/profile", "/admin/users", "/admin/contact-messages"];
const PUBLIC = PATHS.filter((path) => !/^\/(convert|docs)\//.test(path) && !GUARDED.includes(path));

const site = useSite();

describe.each(VIEWS)("at $width px in the $theme theme", { timeout: 600_000 }, (view) => {
  test("every public route is flawless", async () => {
    await expectFlawless(await tabFor(site, view), [...PUBLIC, "/dashboard/old"], view);
  });

  test("every account route is flawless", async () => {
    const { id, email, api } = await newUser(site.server);
    await site.server.running.service.accounts.setAdmin(id, true);
    await pack(api);
    const page = await tabFor(site, view);
    await signIn(page, email);
    await expectFlawless(page, GUARDED, view);
  });

  test("the not-found page, the menu, the help and a finished conversion are flawless", async () => {
    const page = await tabFor(site, view);
    await page.goto("/no-such-page");
    await whenReady(page);
    await see(page, "Page not found");
    expect(await flawsOf(page)).toEqual([]);
    for (const opener of ["Tools", "Help"]) {
      await press(page, opener);
      expect(await flawsOf(page)).toEqual([]);
      await page.keyboard.press("Escape");
    }

    await page.getByRole("link", { name: "Convert a file" }).click();
    const choose = await page.getByRole("button", { name: "Choose files" }).first().boundingBox();
    expect((choose?.y ?? 720) + (choose?.height ?? 0)).toBeLessThan(720);
    await addFiles(page, await card("card.png"));
    await press(page, "Convert");
    await page.getByRole("button", { name: /^Download: / }).waitFor();
    expect(await flawsOf(page)).toEqual([]);
  });
});
