import type { ReactElement } from "react";
import { useFilewright } from "../../provider/useFilewright.ts";
import { useAuth } from "../useAuth.ts";
import { useAccountWords } from "../wording.ts";
import { Form } from "./Form.tsx";
import { PasswordField } from "./PasswordField.tsx";
import { useForm } from "./useForm.ts";

export function NewPassword({ wide, onDone }: { wide?: boolean; onDone?: () => void }): ReactElement {
  const { toast } = useFilewright();
  const { user, updatePassword } = useAuth();
  const t = useAccountWords();
  const form = useForm(async (text, element) => {
    await updatePassword(text("password"));
    element.reset();
    toast(t("auth.passwordSet"), "success");
    onDone?.();
  });
  return (
    <Form state={form} action={t("auth.setPassword")} wide={wide}>
      {/* It tells a password manager which entry to update. */}
      <input type="email" autoComplete="username" value={user?.email ?? ""} readOnly hidden />
      <PasswordField label={t("auth.newPassword")} autoComplete="new-password" {...form.field("password")} />
    </Form>
  );
}
