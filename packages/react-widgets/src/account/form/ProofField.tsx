import type { Proof, SocialProvider } from "@filewright/sdk";
import type { ReactElement } from "react";
import { useLastUser } from "../useLastUser.ts";
import { CURRENT_PASSWORD, useAccountWords } from "../wording.ts";
import { PasswordField } from "./PasswordField.tsx";
import { ProviderButton } from "./SocialButtons.tsx";
import type { FormState } from "./useForm.ts";

export const proofIn = (text: (name: string) => string): Proof => ({
  currentPassword: text(CURRENT_PASSWORD) || undefined,
});

/** Asks for the current password. A user of a social provider has none, and signs in there again when it is due. */
export function ProofField({ form }: { form: FormState }): ReactElement | null {
  const t = useAccountWords();
  const user = useLastUser();
  if (!user) return null;
  if (user.provider === "email") {
    const label = t("auth.currentPassword");
    return <PasswordField label={label} autoComplete="current-password" {...form.field(CURRENT_PASSWORD)} />;
  }
  if (!form.faults.some(({ code }) => code === "reauthentication_needed")) return null;
  const provider = (user.provider === "x" ? "twitter" : user.provider) as SocialProvider;
  return <ProviderButton provider={provider} event="login" returnTo={() => location.pathname + location.search} />;
}
