/** The submit that waits in each form. Its fields share it, so that the form is sent only once. */
const held = new WeakMap<HTMLFormElement, { submitter: HTMLElement | null }>();

/** Stops a submit before the host's handlers see it. */
export function stopSubmit(event: SubmitEvent): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Stops a submit, and remembers it for `resubmit`. */
export function holdSubmit(form: HTMLFormElement, event: SubmitEvent): void {
  stopSubmit(event);
  held.set(form, { submitter: event.submitter });
}

export function dropSubmit(form: HTMLFormElement): void {
  held.delete(form);
}

/** Repeats the submit that waits, if there is one. Another field that is still at work holds it again. */
export function resubmit(form: HTMLFormElement): void {
  const waiting = held.get(form);
  if (!waiting) return;
  held.delete(form);
  const submitter = waiting.submitter as HTMLButtonElement | null;
  // `requestSubmit` throws for a button that has left the form. An input of that name would hide the form's method.
  HTMLFormElement.prototype.requestSubmit.call(form, submitter?.form === form ? submitter : null);
}
