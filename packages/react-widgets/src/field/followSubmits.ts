import type { FieldStatus, FileFieldStore } from "@filewright/sdk";
import { dropSubmit, holdSubmit, resubmit } from "./holdSubmit.ts";

export const isAtWork = (status: FieldStatus): boolean => status === "uploading" || status === "working";

interface Submits {
  store: FileFieldStore;
  input: HTMLInputElement;
  /** The input, or the element that takes part in the form for it. */
  control: Pick<HTMLInputElement, "form" | "reportValidity">;
  onHold(isHeld: boolean): void;
  signal: AbortSignal;
}

/** Makes a submit wait for the field's work, and then repeats it. It is given up if the work fails or a file changes. */
export function followSubmits({ store, input, control, onHold, signal }: Submits): void {
  let waiting: { form: HTMLFormElement; order: string } | undefined;
  let wrapped: HTMLFormElement | undefined;
  const order = (): string => `${store.state.peek().items.map(({ id }) => id)}`;

  function confirmCrops(): void {
    for (const { id, isCropping } of store.state.peek().items) if (isCropping) store.confirmCrop(id);
  }

  function stopWaiting(then: (form: HTMLFormElement) => void): void {
    const form = waiting?.form;
    waiting = undefined;
    if (!form) return;
    onHold(false);
    then(form);
  }

  function check(): void {
    const { status } = store.state.peek();
    if (waiting?.order !== order()) stopWaiting(dropSubmit);
    else if (status === "ready") stopWaiting(resubmit);
    // A crop step that opens during the wait has not been seen yet, so the user must submit again.
    else if (!isAtWork(status)) stopWaiting(dropSubmit);
  }

  /** Whether the form may go now. `repeat` is called if it may go later. */
  function admits(form: HTMLFormElement, repeat: () => void, skipsErrors?: boolean): boolean {
    if (signal.aborted || form !== control.form || input.matches(":disabled")) return true;
    store.resume();
    confirmCrops();
    const { status } = store.state.peek();
    if (isAtWork(status)) {
      holdSubmit(form, repeat);
      waiting = { form, order: order() };
      onHold(true);
      return false;
    }
    if (status === "failed" && !skipsErrors) {
      // A form with `novalidate` would otherwise go without the file that its user has added.
      control.reportValidity();
      return false;
    }
    if (status === "ready") {
      // This is the submit that counts, if the user was faster than the one that waited.
      stopWaiting(dropSubmit);
      store.release();
    }
    return true;
  }

  function onSubmit(event: SubmitEvent): void {
    const form = event.target as HTMLFormElement;
    const button = event.submitter as HTMLButtonElement | null;
    // `requestSubmit` throws for a button that has left the form. An input of that name would hide the form's method.
    const repeat = (): void =>
      HTMLFormElement.prototype.requestSubmit.call(form, button?.form === form ? button : null);
    if (admits(form, repeat, button?.formNoValidate)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** `form.submit()` sends no event, so the method itself must ask. jQuery and captchas call it. */
  function wrapSubmitMethod(): void {
    const { form } = control;
    if (!form || form === wrapped || typeof form.submit !== "function") return;
    wrapped = form;
    const { submit } = form;
    form.submit = (): unknown => admits(form, () => form.submit()) && submit.call(form);
  }

  const root = input.getRootNode();
  root.addEventListener("submit", onSubmit as EventListener, { capture: true, signal });
  // A user who returns to an old form gets a new job before the submit needs it.
  root.addEventListener(
    "focusin",
    ({ target }) => store.state.peek().status === "expired" && control.form?.contains(target as Node) && store.resume(),
    { signal },
  );
  const unsubscribe = store.state.subscribe(() => {
    wrapSubmitMethod();
    // The host needs a moment to render the new value before its submit handler runs.
    if (waiting) setTimeout(check);
  });
  signal.addEventListener("abort", () => {
    unsubscribe();
    stopWaiting(dropSubmit);
  });
}
