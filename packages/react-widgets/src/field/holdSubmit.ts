/** Repeats the submit that waits in each form. Its fields share it, so that the form is sent only once. */
const held = new WeakMap<HTMLFormElement, () => void>();

export function holdSubmit(form: HTMLFormElement, repeat: () => void): void {
  held.set(form, repeat);
}

export function dropSubmit(form: HTMLFormElement): void {
  held.delete(form);
}

/** Repeats the submit that waits, if there is one. Another field that is still at work holds it again. */
export function resubmit(form: HTMLFormElement): void {
  const repeat = held.get(form);
  held.delete(form);
  repeat?.();
}
