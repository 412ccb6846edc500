import { MIN_PASSWORD_LENGTH } from "@filewright/sdk";
import { type FormEvent, useEffect, useState } from "react";
import { useAuth } from "../useAuth.ts";
import { type AccountWords, CURRENT_PASSWORD, type Fault, faultOf, useAccountWords } from "../wording.ts";

/** bcrypt reads no further. */
const MAX_PASSWORD_BYTES = 72;

type Control = HTMLInputElement | HTMLTextAreaElement;

export interface FormState {
  busy: boolean;
  faults: Fault[];
  onSubmit(event: FormEvent<HTMLFormElement>): void;
  onInput(event: FormEvent<HTMLFormElement>): void;
  /** The props that tie a `Field` to the form. */
  field(name: string): { name: string; error: string | undefined };
}

function checkControl({ value, required, type, validity, autocomplete }: Control, t: AccountWords): string | undefined {
  const isPassword = autocomplete.endsWith("password");
  if (required && !(isPassword ? value : value.trim())) return t("auth.required");
  if (validity.typeMismatch || validity.patternMismatch)
    return t(type === "url" ? "profile.badPhoto" : "auth.badEmail");
  if (autocomplete !== "new-password") return undefined;
  if (value.length < MIN_PASSWORD_LENGTH) return t("auth.shortPassword", { min: MIN_PASSWORD_LENGTH });
  return new TextEncoder().encode(value).length > MAX_PASSWORD_BYTES ? t("auth.longPassword") : undefined;
}

/** Checks a form's inputs and puts each fault beside its field. The inputs keep their own text, whatever fails. */
export function useForm(submit: (text: (name: string) => string, form: HTMLFormElement) => Promise<void>): FormState {
  const t = useAccountWords();
  const { user } = useAuth();
  const [busy, setBusy] = useState(false);
  const [faults, setFaults] = useState<Fault[]>([]);
  // "Your session has ended" is no longer true after a sign-in.
  const userId = user?.id;
  useEffect(() => {
    if (userId) setFaults([]);
  }, [userId]);

  async function run(form: HTMLFormElement): Promise<void> {
    const controls = [...form.querySelectorAll<Control>("input[name], textarea[name]")];
    const control = (name?: string): Control | undefined => controls.find((each) => each.name === name);
    let found: Fault[] = controls
      .map((each) => ({ field: each.name, message: checkControl(each, t) ?? "" }))
      .filter(({ message }) => message);
    if (found.length === 0) {
      setFaults([]);
      setBusy(true);
      await submit((name) => control(name)?.value ?? "", form).catch((error: unknown) => {
        const fault = faultOf(error, t);
        const isWrongProof = fault.code === "invalid_credentials" && control(CURRENT_PASSWORD);
        found = isWrongProof
          ? [{ field: CURRENT_PASSWORD, message: t("auth.wrongCurrent") }]
          : [{ ...fault, field: control(fault.field)?.name }];
      });
      setBusy(false);
    }
    setFaults(found);
    control(found[0]?.field)?.focus();
  }

  return {
    busy,
    faults,
    field: (name) => ({ name, error: faults.find(({ field }) => field === name)?.message }),
    onInput({ target }) {
      setFaults((shown) => shown.filter(({ field }) => field !== (target as Control).name));
    },
    onSubmit(event) {
      event.preventDefault();
      if (!busy) void run(event.currentTarget);
    },
  };
}
