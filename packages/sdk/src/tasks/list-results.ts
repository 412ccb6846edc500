// What a list does with its results. It loads as one chunk when a widget shows the list.
export { watchExpiry } from "./expiry.ts";
export { saveUnexpired } from "./save-unexpired.ts";
