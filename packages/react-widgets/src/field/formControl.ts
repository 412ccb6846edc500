import type { FileFieldStore, FilewrightError } from "@filewright/sdk";
import { followSubmits } from "./followSubmits.ts";
import { FORM_ELEMENTS } from "./formElements.ts";

/** What `onChange` and `onBlur` get. Form libraries read the name and the value from `target`. */
export interface FieldEvent {
  type: "change" | "blur";
  /** The file input, with the results as `files`. With `submit="job"`, a hidden input with the job's id as `value`. */
  target: HTMLInputElement;
  currentTarget: HTMLInputElement;
}

export interface ControlSettings {
  name?: string;
  required?: boolean;
  /** The host keeps the value, and empties the field through it. */
  isControlled: boolean;
  describe(error: FilewrightError): string;
  onChange?(event: FieldEvent): void;
  onBlur?(event: FieldEvent): void;
  onHold(isHeld: boolean): void;
  onReset(): void;
}

export interface FormControl {
  /** The input that holds the value. */
  carrier: HTMLInputElement;
  /** Brings the value and the validity up to date with the settings. */
  sync(): void;
  /** Replaces the user's files without an event, as a script does with a native input. */
  replace(files?: File[]): void;
  emit(type: FieldEvent["type"]): void;
  stop(): void;
}

/** A hidden input cannot be focused or be invalid, so it borrows these from the file input. */
const BORROWED = "focus blur click checkValidity reportValidity setCustomValidity validity validationMessage";

function createJobInput(input: HTMLInputElement): HTMLInputElement {
  // Form libraries do not focus an input of the type `hidden`.
  const hidden = Object.assign(document.createElement("input"), { hidden: true });
  // A host's style sheet can outweigh the attribute.
  hidden.style.display = "none";
  for (const name of BORROWED.split(" ") as "focus"[]) {
    Object.defineProperty(hidden, name, { get: () => input[name].bind?.(input) ?? input[name] });
  }
  input.after(hidden);
  return hidden;
}

/** A label's own words. Those of the field inside it would make the control's name very long. */
function wordsOf(node: Node, field: Element): string {
  if (node === field) return "";
  return node.contains(field)
    ? [...node.childNodes].map((child) => wordsOf(child, field)).join("")
    : `${node.textContent}`;
}

/**
 * Makes a file input the form's view of a field: what the user picks goes to the store, and the input holds the
 * results. It follows the store at once, not at the next render, so the form never has an outdated result.
 */
export function bindFormControl(
  store: FileFieldStore,
  input: HTMLInputElement,
  root: HTMLElement,
  submitsJob: boolean,
  latest: { readonly current: ControlSettings },
): FormControl {
  const outer = FORM_ELEMENTS.get(input.closest("filewright-field") ?? input);
  const control = outer?.internals ?? input;
  const carrier = submitsJob ? createJobInput(input) : input;
  const host = outer ?? { customMessage: "" };
  const listening = new AbortController();
  const { signal } = listening;
  const namesItself = !input.matches("[aria-label], [aria-labelledby]");
  let jobIds = "";
  /** What the host last put in the field, until the host is told of a change. */
  let lastGiven: File[] | string | undefined;
  let wasEmpty = true;
  let isSilent = false;
  let isDispatching = false;

  function emit(type: FieldEvent["type"]): void {
    if (type === "change") lastGiven = undefined;
    latest.current[type === "blur" ? "onBlur" : "onChange"]?.({ type, target: carrier, currentTarget: carrier });
  }

  /** With `force`, it also replaces the files that the browser has put in the input. */
  function sync(force?: boolean): void {
    const { name = "", required, describe } = latest.current;
    const { status, results, error } = store.state.peek();
    const sent = status === "ready" ? results : [];
    const files = sent.flatMap(({ contents }) => contents);
    const before = jobIds;
    jobIds = sent.map(({ jobId }) => jobId).join();
    if (force || jobIds !== before) {
      const transfer = new DataTransfer();
      for (const file of files) transfer.items.add(file);
      input.files = transfer.files;
    }
    // With its default encoding, a form would send only the file's name.
    if (name && files.length && control.form?.getAttribute("enctype") === null) {
      control.form.setAttribute("enctype", "multipart/form-data");
    }
    if (submitsJob) {
      Object.assign(carrier, { name, defaultValue: jobIds, disabled: input.disabled });
      const form = input.getAttribute("form");
      if (form === null) carrier.removeAttribute("form");
      else carrier.setAttribute("form", form);
    }
    // A field at work is valid, or the browser would refuse the submit that is to wait for it.
    input.required = Boolean(required) && status === "empty";
    const message = host.customMessage || (error ? describe(error) : "");
    HTMLInputElement.prototype.setCustomValidity.call(input, message);

    const labels = [...(control.labels ?? [])];
    if (namesItself && labels.some((label) => outer || label.contains(input))) {
      input.setAttribute("aria-label", labels.map((label) => wordsOf(label, root).trim()).join(" "));
    }
    if (outer) {
      for (const attribute of ["aria-label", "aria-labelledby"]) {
        const given = outer.element.getAttribute(attribute);
        if (given) input.setAttribute(attribute, given);
      }
      const data = new FormData();
      const values = submitsJob ? [jobIds] : files.length ? files : [new File([], "")];
      if (name && !input.disabled) for (const value of values) data.append(name, value);
      outer.internals.setFormValue(data);
      outer.internals.setValidity(input.validationMessage ? input.validity : {}, input.validationMessage, input);
    }

    const isFirstFile = wasEmpty && status !== "empty";
    const wasLastFile = !wasEmpty && status === "empty";
    wasEmpty = status === "empty";
    if (isSilent) return;
    // Without a new value, the host's reset would change nothing while the first file is at work or has failed.
    if (isFirstFile && latest.current.isControlled) emit("change");
    if (jobIds === before) {
      // The host still has the value that it gave, if that never became ready.
      if (wasLastFile) emit("change");
      return;
    }
    isDispatching = true;
    for (const type of ["input", "change"])
      (outer?.element ?? carrier).dispatchEvent(new Event(type, { bubbles: true }));
    isDispatching = false;
    emit("change");
  }

  function replace(given: File[] | string = []): void {
    isSilent = true;
    store.clear();
    lastGiven = given;
    if (typeof given === "string") store.restore(given.split(","));
    else store.add(given);
    sync();
    isSilent = false;
  }

  function setValue(value: string): void {
    if (!value) replace();
    else if (submitsJob && value !== jobIds && value !== lastGiven) replace(value);
  }

  function take(picker: HTMLInputElement): void {
    const picked = [...(picker.files ?? [])];
    if (picker === input) sync(true);
    else picker.value = "";
    store.add(picked);
  }

  /** The page must not hear of the user's own files as a change of its form. */
  function intercept(event: Event): void {
    const target = event.target as HTMLInputElement;
    if (isDispatching || !root.contains(target) || target.type !== "file") return;
    event.stopImmediatePropagation();
    if (event.type === "change") take(target);
  }

  const tree = input.getRootNode();
  for (const type of ["input", "change"]) {
    tree.addEventListener(type, intercept, { capture: true, signal });
    // A password or the crop's slider is no change of the element.
    if (outer) root.addEventListener(type, (event) => event.stopPropagation(), { signal });
  }
  tree.addEventListener(
    "reset",
    (event) => {
      if (event.target !== control.form || event.defaultPrevented) return;
      replace();
      latest.current.onReset();
    },
    { signal },
  );
  root.addEventListener(
    "focusout",
    ({ relatedTarget }) => {
      // While the file dialog is open, the input is still the page's active element.
      if (root.contains((relatedTarget as Node | null) ?? document.activeElement)) return;
      outer?.element.dispatchEvent(new FocusEvent("blur"));
      emit("blur");
    },
    { signal },
  );
  // Inside a label, a click on a file's name would open the file dialog.
  root.addEventListener(
    "click",
    (event) => (event.target as Element).closest("input, button, a") || event.preventDefault(),
    { signal },
  );
  addEventListener("pagehide", store.release, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && store.resume(true), { signal });
  addEventListener("online", () => store.state.peek().status === "failed" && store.retry(), { signal });
  followSubmits({ store, input, control, signal, onHold: (isHeld) => latest.current.onHold(isHeld) });

  input.setCustomValidity = (message): void => {
    host.customMessage = message;
    sync();
  };
  Object.defineProperty(carrier, "value", {
    configurable: true,
    get: () => Reflect.get(HTMLInputElement.prototype, "value", carrier),
    set: setValue,
  });
  if (outer) Object.assign(outer, { sync, carrier });

  // In a server-rendered page, files can be chosen before hydration.
  take(input);
  if (outer?.earlyValue) setValue(outer.earlyValue);
  if (outer) outer.earlyValue = undefined;
  const unsubscribe = store.state.subscribe(() => sync());
  return {
    carrier,
    sync,
    replace,
    emit,
    stop(): void {
      unsubscribe();
      listening.abort();
      replace();
      if (submitsJob) carrier.remove();
    },
  };
}
