import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { renderWidget } from "../../../test/render.tsx";
import { BRAND, GROUPS } from "../../../test/site-links.tsx";
import { Header } from "./Header.tsx";

const header = (props = {}) => <Header {...BRAND} groups={GROUPS} account={null} {...props} />;
const tools = page.getByRole("button", { name: "Tools" });
const firstLink = page.getByRole("link", { name: "Documents" });

test("the menu works by keyboard, and Escape gives the focus back", async () => {
  renderWidget(header());
  tools.element().focus();
  await userEvent.keyboard("{Enter}{Tab}");
  await expect.element(firstLink).toHaveFocus();
  await userEvent.keyboard("{Escape}");
  await expect.element(firstLink).not.toBeInTheDocument();
  await expect.element(tools).toHaveFocus();
});

test("the menu closes on a click outside, and on a new route", async () => {
  const { rerender } = renderWidget(header());
  await tools.click();
  await page.getByText("Archives").click();
  await expect.element(tools).toHaveAttribute("aria-expanded", "true");
  await page.getByRole("banner").click({ position: { x: 2, y: 2 } });
  await expect.element(tools).toHaveAttribute("aria-expanded", "false");

  await tools.click();
  rerender(header({ route: "#merge" }));
  await expect.element(tools).toHaveAttribute("aria-expanded", "false");
});

test("the toggle asks for the other theme", async () => {
  const onDarkChange = vi.fn();
  renderWidget(header({ onDarkChange }));
  await page.getByRole("button", { name: "Dark mode", pressed: true }).click();
  expect(onDarkChange).toHaveBeenCalledExactlyOnceWith(false);
});

test("help is translated, and its links can be moved", async () => {
  renderWidget(header({ helpLinks: { docs: "/manual" } }), { locale: "fr" });
  await page.getByRole("button", { name: "Aide" }).click();
  await expect.element(page.getByRole("link", { name: "Lire la documentation" })).toHaveAttribute("href", "/manual");
  await expect.element(page.getByRole("link", { name: "Facturation" })).toHaveAttribute("href", "/dashboard#credits");
});
