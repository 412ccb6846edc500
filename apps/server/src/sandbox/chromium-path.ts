import which from "which";

/** The headless shell works in a third of the full browser's time, but not every system packages it. */
export function chromiumPath(): string {
  return which.sync("chromium-headless-shell", { nothrow: true }) ?? which.sync("chromium");
}
