import { expect, test } from "vitest";
import { renderWidget } from "../../../test/render.tsx";
import { Avatar } from "./Avatar.tsx";

test.each([
  [{ displayName: " ada  king lovelace ", email: "x@example.com" }, "AK"],
  [{ displayName: "e\u0301mile" }, "E\u0301"],
  [{ displayName: "𠮷田 太郎" }, "𠮷太"],
  [{ displayName: "  ", email: "name@example.com" }, "N"],
  [{ displayName: null, email: null }, "U"],
  [null, "U"],
])("%j shows %s", (user, text) => {
  expect(renderWidget(<Avatar user={user} />).container.textContent).toBe(text);
});

test("a photo comes first, and gives way if it does not load", async () => {
  const { container } = renderWidget(<Avatar user={{ displayName: "Ada", photoURL: "data:image/png,broken" }} />);
  expect(container.querySelector("img")).not.toBeNull();
  await expect.poll(() => container.textContent).toBe("A");
});
