import type { User } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { EmailField } from "../form/EmailField.tsx";
import { Form } from "../form/Form.tsx";
import { LinkSent } from "../form/LinkSent.tsx";
import { ProofField, proofIn } from "../form/ProofField.tsx";
import { useForm } from "../form/useForm.ts";
import { useAuth } from "../useAuth.ts";
import { useAccountWords } from "../wording.ts";

export function NewAddress({ user, returnTo }: { user: User; returnTo: string }): ReactElement {
  const { updateEmail, problem } = useAuth();
  const t = useAccountWords();
  const form = useForm(async (text, element) => {
    // The service would accept it, and send nothing.
    if (text("email").trim().toLowerCase() === user.email) throw Object.assign(new Error(), { code: "same_email" });
    await updateEmail(text("email"), { ...proofIn(text), redirectTo: returnTo });
    element.reset();
  });
  return (
    <>
      {problem === "link_expired" && <Alert tone="warning">{t("auth.link_expired")}</Alert>}
      {user.pendingEmail && (
        <LinkSent to={user.pendingEmail}>{t("profile.emailSent", { email: user.pendingEmail })}</LinkSent>
      )}
      <Form state={form} action={t("profile.changeEmail")}>
        <EmailField label={t("profile.newEmail")} {...form.field("email")} />
        <ProofField form={form} />
      </Form>
    </>
  );
}
