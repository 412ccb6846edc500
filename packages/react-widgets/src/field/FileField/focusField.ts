/** Call this for a control that is about to leave the page, since the focus would be lost with it. */
export function focusField(control: Element): void {
  control.closest(".fw-file-field")?.querySelector("input")?.focus({ preventScroll: true });
}
