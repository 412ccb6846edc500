import { expect, test } from "vitest";
import { page } from "vitest/browser";
import { renderWidget } from "../../../test/render.tsx";
import { BRAND, GROUPS } from "../../../test/site-links.tsx";
import { Footer } from "./Footer.tsx";

const Link = ({ href, ...rest }) => <a href={`/shop${href}`} {...rest} />;

test("links through the host's router, and leaves out an empty group", async () => {
  renderWidget(<Footer {...BRAND} groups={[...GROUPS, { title: "Empty", links: [] }]} />, { Link });
  await expect.element(page.getByRole("link", { name: "Example home" })).toHaveAttribute("href", "/shop/");
  await expect.element(page.getByRole("link", { name: "Merge" })).toHaveAttribute("href", "/shop#merge");
  expect(page.getByText("Empty").query()).toBeNull();
});
