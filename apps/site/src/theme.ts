const STORAGE_KEY = "filewright-theme";
const BAR_COLOURS = { dark: "#0d1016", light: "#f7f8fb" };
const CHANGE = "filewright-theme";

type Theme = keyof typeof BAR_COLOURS;

function show(theme: Theme): void {
  document.documentElement.dataset.fwTheme = theme;
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", BAR_COLOURS[theme]);
  dispatchEvent(new Event(CHANGE));
}

/** Shows the remembered theme, and follows the choices made in other tabs. */
export function restoreTheme(): void {
  const restore = (): void => show(localStorage.getItem(STORAGE_KEY) === "light" ? "light" : "dark");
  addEventListener("storage", restore);
  try {
    restore();
  } catch {
    // Where storage is blocked, the page stays dark.
  }
}

export function isDark(): boolean {
  return document.documentElement.dataset.fwTheme !== "light";
}

export function setDark(dark: boolean): void {
  const theme = dark ? "dark" : "light";
  show(theme);
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // Where storage is blocked, the choice lasts for this page.
  }
}

export function onThemeChange(listener: () => void): () => void {
  addEventListener(CHANGE, listener);
  return () => removeEventListener(CHANGE, listener);
}
