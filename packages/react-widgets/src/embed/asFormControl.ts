import { FORM_ELEMENTS, type FormElement } from "../field/formElements.ts";

const FROM_INTERNALS = "labels validity validationMessage willValidate checkValidity reportValidity";

/** Makes an element a form control, as a native input is. The field inside it fills in the value and the validity. */
export function asFormControl(Base: CustomElementConstructor): CustomElementConstructor {
  return class Control extends Base {
    static formAssociated = true;
    #own: FormElement = { element: this, internals: this.attachInternals(), customMessage: "" };

    static {
      for (const name of FROM_INTERNALS.split(" ") as "checkValidity"[]) {
        Object.defineProperty(Control.prototype, name, {
          get(this: Control): unknown {
            const member = this.#own.internals[name];
            return member?.bind?.(this.#own.internals) ?? member;
          },
        });
      }
    }

    constructor() {
      super();
      FORM_ELEMENTS.set(this, this.#own);
      // A label sends its click to the element itself.
      this.addEventListener("click", (event) => {
        if (event.target !== this) return;
        this.focus();
        this.#own.carrier?.click();
      });
    }

    get form(): HTMLFormElement | null {
      return this.#own.internals.form;
    }

    /** Frameworks set a property in place of an attribute if the element has one, and the browser reads the attribute. */
    set form(id: string | undefined) {
      if (!id) this.removeAttribute("form");
      else if (id !== this.getAttribute("form")) this.setAttribute("form", id);
    }

    get files(): FileList | null {
      return this.#own.carrier?.files ?? null;
    }

    get value(): string {
      return this.#own.carrier?.value ?? this.#own.earlyValue ?? "";
    }

    set value(value: string) {
      if (this.#own.carrier) this.#own.carrier.value = value;
      else this.#own.earlyValue = value;
      this.#update();
    }

    override focus(options?: FocusOptions): void {
      this.#own.carrier?.focus(options);
    }

    setCustomValidity(message: string): void {
      this.#own.customMessage = message;
      this.#update();
    }

    formAssociatedCallback(): void {
      this.#update();
    }

    formDisabledCallback(): void {
      this.#update();
    }

    #update(): void {
      const { sync, internals, customMessage, earlyValue } = this.#own;
      sync?.();
      if (sync) return;
      // The field's code has not loaded yet, and a required field must already stop its form.
      const input = Object.assign(document.createElement("input"), { type: "file" });
      const jobIds = (this.getAttribute("submit") === "job" && earlyValue) || null;
      internals.setFormValue(jobIds);
      input.required = !jobIds && this.matches('[required]:not([required="false"])');
      input.setCustomValidity(customMessage);
      internals.setValidity(input.validity, input.validationMessage);
    }
  };
}
