import { FilewrightError } from "./errors.ts";

/** Where tools run. `auto` takes the device where that is as right and sooner done, and otherwise the server. */
export type Where = "server" | "device" | "auto";

/** Where one file is. */
export type Place = Exclude<Where, "auto">;

const KEY = "filewright-where";

/** For a browser that forbids storage. */
let unsaved: Where | undefined;

/** What the visitor has chosen for this origin's clients with `where: "auto"`. `device` means "never upload". */
export function chosenWhere(): Where {
  try {
    return unsaved ?? (localStorage.getItem(KEY) as Where | null) ?? "auto";
  } catch {
    return "auto";
  }
}

/** Remembers the visitor's choice. `device` also stops the uploads that are under way. */
export function chooseWhere(where: Where): void {
  try {
    localStorage.setItem(KEY, where);
  } catch {
    unsaved = where;
  }
  // A browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

/** Calls the listener when the choice may have changed, in any tab. Returns the function that stops it. */
export function onWhereChosen(listener: () => void): () => void {
  addEventListener("storage", listener);
  return () => removeEventListener("storage", listener);
}

export const uploadDeclined = (): FilewrightError =>
  new FilewrightError("upload_declined", "This needs the server, and you have chosen never to upload.");
