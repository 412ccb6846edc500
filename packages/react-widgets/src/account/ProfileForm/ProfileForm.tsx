import { CONTACT_LIMITS, type User } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Field } from "../../primitives/Field/Field.tsx";
import { Root } from "../../primitives/Root/Root.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { Avatar } from "../Avatar/Avatar.tsx";
import { ConfirmButton } from "../ConfirmButton.tsx";
import { Form } from "../form/Form.tsx";
import { NewPassword } from "../form/NewPassword.tsx";
import { useForm } from "../form/useForm.ts";
import { pathsFrom, type WithPaths } from "../paths.ts";
import { useAuth } from "../useAuth.ts";
import { useLastUser } from "../useLastUser.ts";
import { useAccountWords } from "../wording.ts";

const MAX_PHOTO_URL_LENGTH = 1000;

export interface ProfileFormProps extends WithPaths {
  /** Default: go to the home page. */
  onDeleted?: () => void;
}

/** The signed-in user's name, photo and password, and the deletion of their account. Put it in `RequireAuth`. */
export function ProfileForm({ onDeleted, paths }: ProfileFormProps): ReactElement | null {
  const { navigate, toast } = useFilewright("<ProfileForm>");
  const { deleteAccount } = useAuth();
  const user = useLastUser();
  const t = useAccountWords();
  if (!user) return null;

  async function remove(): Promise<void> {
    await deleteAccount();
    toast(t("profile.deleted"), "success");
    if (onDeleted) onDeleted();
    else navigate(pathsFrom(paths).home, { replace: true });
  }

  return (
    <Root key={user.id} className="fw-panels">
      <Details user={user} />
      <div className="fw-card fw-panel">
        <h2 className="fw-title">{t("auth.password")}</h2>
        <NewPassword />
      </div>
      <div className="fw-card fw-panel">
        <h2 className="fw-title">{t("profile.delete")}</h2>
        <p className="fw-prose">{t("profile.deleteHelp")}</p>
        <ConfirmButton
          variant="danger"
          className="fw-form-action"
          question={t("profile.delete")}
          consequence={t("profile.deleteHelp")}
          answer={t("profile.deleteConfirm")}
          onConfirm={remove}
        >
          {t("profile.delete")}
        </ConfirmButton>
      </div>
    </Root>
  );
}

function Details({ user }: { user: User }): ReactElement {
  const { toast } = useFilewright();
  const { updateProfile } = useAuth();
  const t = useAccountWords();
  const form = useForm(async (text) => {
    await updateProfile({ displayName: text("name").trim(), photoURL: text("photo") });
    toast(t("profile.saved"), "success");
  });
  return (
    <div className="fw-card fw-panel">
      <div className="fw-profile-head">
        <Avatar user={user} size="large" />
        <div className="fw-grow">
          <p className="fw-title">{user.displayName ?? t("menu.noName")}</p>
          <p className="fw-prose">{user.email}</p>
        </div>
      </div>
      <Form state={form} action={t("profile.save")}>
        <Field
          label={t("auth.name")}
          autoComplete="name"
          maxLength={CONTACT_LIMITS.name}
          defaultValue={user.displayName ?? ""}
          {...form.field("name")}
        />
        <Field
          label={t("profile.photo")}
          type="url"
          autoComplete="photo"
          pattern="https://.+"
          placeholder="https://"
          maxLength={MAX_PHOTO_URL_LENGTH}
          defaultValue={user.photoURL ?? ""}
          {...form.field("photo")}
        />
      </Form>
    </div>
  );
}
