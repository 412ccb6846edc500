// What a list does with its results. It loads as one chunk when the list is shown or gets a task.
export { watchExpiry } from "./expiry.ts";
export { saveUnexpired } from "./save-unexpired.ts";
