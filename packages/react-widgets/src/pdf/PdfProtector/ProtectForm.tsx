import type { TaskList } from "@filewright/sdk";
import { type KeyboardEvent, type ReactElement, useState } from "react";
import { OptionField } from "../../convert/OptionsForm/OptionField.tsx";
import { useFormats } from "../../hooks/useFormats.ts";
import { useSignalValue } from "../../hooks/useSignalValue.ts";
import { Field } from "../../primitives/Field/Field.tsx";
import { Sheet } from "../../primitives/Sheet.tsx";
import { PROTECT_STRINGS } from "../../strings/protect.ts";
import { useStrings } from "../../strings/useStrings.ts";
import css from "./PdfProtector.css?inline";

/** Blocks the start while there is a message. */
const invalidWith =
  (message: string | false) =>
  (input: HTMLInputElement | null): void =>
    input?.setCustomValidity(message || "");

/** The password is typed twice, because a slip in it would lock its owner out. */
export function ProtectForm({ list }: { list: TaskList }): ReactElement {
  const t = useStrings(PROTECT_STRINGS);
  const descriptors = useFormats().data?.options.tools.protect ?? [];
  const values = useSignalValue(list.options);
  // After a reload, `true` stands for a password that was not stored.
  const password = typeof values.newPassword === "string" ? values.newPassword : "";
  const [repeated, setRepeated] = useState(password);
  const [isShown, setShown] = useState(false);
  const [hasCapsLock, setCapsLock] = useState(false);
  const [allow, owner] = ["allow", "ownerPassword"].map((name) => descriptors.find((one) => one.name === name));
  const isRestricted =
    allow?.type === "choices" && Array.isArray(values.allow) && values.allow.length < allow.choices.length;
  const isNeeded = !password && (!isRestricted || values.newPassword === true);
  const caution = (hasCapsLock && t("protect.capsLock")) || (password !== password.trim() && t("protect.spaces"));
  const watchCapsLock = (event: KeyboardEvent): void => setCapsLock(event.getModifierState("CapsLock"));
  const secret = {
    type: isShown ? "text" : "password",
    className: "fw-input",
    form: "",
    dir: "auto",
    autoComplete: "new-password",
    // These would change a password that is shown, or send it to a spelling service.
    autoCapitalize: "off",
    autoCorrect: "off",
    spellCheck: false,
    onKeyUp: watchCapsLock,
  };

  return (
    <div className="fw-protect">
      <Sheet css={css} />
      <Field label={t("protect.password")} help={t("protect.keep")} error={caution}>
        {({ "aria-invalid": _, ...control }) => (
          <input
            {...secret}
            {...control}
            ref={invalidWith(isNeeded && t("protect.needed"))}
            value={password}
            onChange={({ currentTarget }) => list.setOptions({ newPassword: currentTarget.value || undefined })}
          />
        )}
      </Field>
      <Field label={t("protect.repeat")} error={!password.startsWith(repeated) && t("protect.mismatch")}>
        {(control) => (
          <input
            {...secret}
            {...control}
            ref={invalidWith(repeated !== password && t("protect.mismatch"))}
            value={repeated}
            onChange={({ currentTarget }) => setRepeated(currentTarget.value)}
          />
        )}
      </Field>
      <Field type="checkbox" form="" label={t("protect.show")} checked={isShown} onChange={() => setShown(!isShown)} />
      {allow && (
        <OptionField
          tool="protect"
          option={{ ...allow, help: undefined }}
          value={values.allow}
          onChange={(chosen) => list.setOptions({ allow: chosen })}
        />
      )}
      {isRestricted && <p className="fw-note">{t("protect.viewers")}</p>}
      {owner && Boolean(isRestricted || values.ownerPassword) && (
        <Field label={t.or("option.ownerPassword", owner.label)} help={t.or("help.ownerPassword", owner.help ?? "")}>
          {(control) => (
            <input
              {...secret}
              {...control}
              value={String(values.ownerPassword ?? "")}
              onChange={({ currentTarget }) => list.setOptions({ ownerPassword: currentTarget.value || undefined })}
            />
          )}
        </Field>
      )}
    </div>
  );
}
