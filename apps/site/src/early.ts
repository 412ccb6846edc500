import { restoreTheme } from "./theme.ts";

const isReady = (): boolean => document.documentElement.hasAttribute("data-ready");

/** The file input of the drop zone that an event is in, for as long as the prerendered page has no handlers. */
function waitingInput({ target }: Event): HTMLInputElement | null | undefined {
  if (isReady()) return undefined;
  return (target as Element).closest?.("[data-fw-dropzone]")?.querySelector<HTMLInputElement>("input[type=file]");
}

restoreTheme();

// The server takes no forms: sending one early would leave the page and lose its text.
addEventListener("submit", (event) => isReady() || event.preventDefault());

// The widget takes what is in its input when it hydrates.
addEventListener("click", (event) => {
  if ((event.target as Element).closest(".fw-drop-button")) waitingInput(event)?.click();
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  // Also for a drop that misses the zone: the browser would leave the page to show the file.
  event.preventDefault();
  const input = waitingInput(event);
  if (input) input.files = event.dataTransfer.files;
});
