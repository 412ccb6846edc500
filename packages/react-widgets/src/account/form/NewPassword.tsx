import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { useAccountStrings } from "../useAccountStrings.ts";
import { useAuth } from "../useAuth.ts";
import { Form } from "./Form.tsx";
import { PasswordField } from "./PasswordField.tsx";
import { ReauthenticationField, readProof } from "./ReauthenticationField.tsx";
import { useForm } from "./useForm.ts";

interface NewPasswordProps {
  /** For a user who came by a reset link, and so has no current password to give. */
  fromLink?: { onDone: () => void; onExpired: () => void };
}

export function NewPassword({ fromLink }: NewPasswordProps): ReactElement {
  const { toast } = useFilewright();
  const { user, updatePassword } = useAuth();
  const t = useAccountStrings();
  const form = useForm(async (text, element) => {
    await updatePassword(text("password"), readProof(text)).catch((error: { code?: string }) => {
      if (error.code === "reauthentication_needed") fromLink?.onExpired();
      throw error;
    });
    element.reset();
    toast(t("auth.passwordSet"), "success");
    fromLink?.onDone();
  });
  return (
    <Form state={form} action={t("auth.setPassword")} wide={Boolean(fromLink)}>
      {/* A password manager reads this field to find the entry to update. */}
      <input type="email" autoComplete="username" value={user?.email ?? ""} readOnly hidden />
      {!fromLink && <ReauthenticationField form={form} />}
      <PasswordField label={t("auth.newPassword")} autoComplete="new-password" {...form.field("password")} />
      <p className="fw-prose">{t("auth.passwordEndsKeys")}</p>
    </Form>
  );
}
