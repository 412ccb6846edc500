import type { FieldStatus, FileFieldStore } from "@filewright/sdk";
import { dropSubmit, holdSubmit, resubmit, stopSubmit } from "./holdSubmit.ts";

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

  function onSubmit(event: SubmitEvent): void {
    const { form } = control;
    if (!form || event.target !== form || input.matches(":disabled")) return;
    store.resume();
    confirmCrops();
    const { status } = store.state.peek();
    if (isAtWork(status)) {
      holdSubmit(form, event);
      waiting = { form, order: order() };
      onHold(true);
    } else if (status === "failed" && !(event.submitter as HTMLButtonElement | null)?.formNoValidate) {
      // A form with `novalidate` would otherwise go without the file that its user has added.
      stopSubmit(event);
      control.reportValidity();
    } else if (status === "ready") {
      // This is the submit that counts, if the user was faster than the one that waited.
      stopWaiting(dropSubmit);
      store.release();
    }
  }

  const root = input.getRootNode();
  root.addEventListener("submit", onSubmit as EventListener, { capture: true, signal });
  // A user who returns to an old form gets a new job before the submit needs it.
  root.addEventListener(
    "focusin",
    ({ target }) => store.state.peek().status === "expired" && control.form?.contains(target as Node) && store.resume(),
    { signal },
  );
  // The host needs a moment to render the new value before its submit handler runs.
  const unsubscribe = store.state.subscribe(() => waiting && setTimeout(check));
  signal.addEventListener("abort", () => {
    unsubscribe();
    stopWaiting(dropSubmit);
  });
}
