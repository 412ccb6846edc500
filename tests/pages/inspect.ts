import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { errorsOf, type useSite, whenReady } from "../support/site.ts";

export interface View {
  width: number;
  theme: "dark" | "light";
}

export const VIEWS: View[] = [
  { width: 375, theme: "dark" },
  { width: 1280, theme: "light" },
  { width: 375, theme: "light" },
  { width: 1280, theme: "dark" },
];

/** A tab of a visitor who has chosen the view's theme. */
export async function tabFor(site: ReturnType<typeof useSite>, { width, theme }: View) {
  const page = await site.newPage({ viewport: { width, height: 720 }, reducedMotion: "reduce" });
  await page.addInitScript(`localStorage.setItem("filewright-theme", "${theme}")`);
  await page.addInitScript(axe.source);
  return page;
}

/** What is wrong with the page as it stands: sideways scroll, and axe's violations. */
export async function flawsOf(page: Page) {
  await expect.poll(() => page.locator(".fw-spinner, .fw-user:empty").count()).toBe(0);
  return page.evaluate(async () => {
    for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
    const { scrollWidth, clientWidth } = document.documentElement;
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
    return [
      ...(scrollWidth > clientWidth ? [`${scrollWidth} px wide`] : []),
      ...violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    ];
  });
}

/** Opens each path directly, and expects no flaw and no logged error. */
export async function expectFlawless(page: Page, paths: string[], { theme }: View) {
  const errors = errorsOf(page);
  for (const path of paths) {
    const [response] = await Promise.all([page.goto(path), page.waitForResponse("/api/config")]);
    await whenReady(page);
    expect.soft(response?.status(), path).toBe(200);
    expect.soft([...(await flawsOf(page)), ...errors.splice(0)], path).toEqual([]);
    expect.soft(await page.locator("html").getAttribute("data-fw-theme"), path).toBe(theme);
  }
}
