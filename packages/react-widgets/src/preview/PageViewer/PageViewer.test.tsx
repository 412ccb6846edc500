import { fireEvent, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { click } from "../../../test/real-server.ts";
import { renderWidget } from "../../../test/render.tsx";
import { PageViewer } from "./PageViewer.tsx";

const BLANK = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"/>')}`;
const SIZES = [
  { width: 600, height: 900 },
  { width: 3000, height: 1000 },
  { width: 300, height: 300 },
  { width: 600, height: 900 },
];

test("of 1,000 pages of mixed sizes it loads those near the view, and keeps its place through a zoom", async () => {
  const pageUrl = vi.fn(async () => BLANK);
  const pages = Array.from({ length: 1000 }, (_, index) => SIZES[index % 4]);
  const { container } = renderWidget(
    <PageViewer preview={{ name: "Long", pages, pageUrl }} renderOverlay={(page) => <i>Over {page}</i>} />,
  );
  const boxOf = (page) => screen.getByText(`Over ${page}`).parentElement.getBoundingClientRect();
  const { width } = await screen.findByRole("img", { name: "Page 1" });

  await userEvent.fill(screen.getByLabelText("Page"), "702");
  await userEvent.keyboard("{Enter}");
  await screen.findByRole("img", { name: "Page 702" });
  expect(boxOf(702)).toMatchObject({ width, height: Math.round(width / 3) });
  expect(boxOf(703)).toMatchObject({ width: Math.round(width / 2), height: Math.round(width / 2) });
  expect(container.querySelectorAll("img").length).toBeLessThan(10);
  expect(pageUrl.mock.calls.filter(([page]) => page > 5 && Math.abs(page - 702) > 5)).toEqual([]);

  const { top } = boxOf(702);
  await click("Zoom in");
  await expect
    .poll(() => pageUrl)
    .toHaveBeenCalledWith(702, expect.objectContaining({ width: Math.round(width * 1.5) }));
  expect(boxOf(702).top).toBe(top);
  expect(screen.getByLabelText("Page").value).toBe("702");

  // What is under the pointer stays there.
  const before = boxOf(702);
  const at = {
    clientX: Math.round(before.left + 0.6 * before.width),
    clientY: Math.round(before.top + 0.5 * before.height),
  };
  fireEvent.wheel(screen.getByRole("region", { name: "Long" }), { ...at, ctrlKey: true, deltaY: -100 });
  const after = boxOf(702);
  expect(after.width).toBeGreaterThan(1.2 * before.width);
  expect((at.clientX - after.left) / after.width).toBeCloseTo(0.6, 1);
  expect((at.clientY - after.top) / after.height).toBeCloseTo(0.5, 1);
});
