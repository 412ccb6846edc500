import { CONTACT_LIMITS } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Field, type FieldProps } from "../../primitives/Field/Field.tsx";
import { useAccountWords } from "../wording.ts";

export function EmailField(props: Partial<FieldProps>): ReactElement {
  const t = useAccountWords();
  return (
    <Field
      label={t("auth.email")}
      type="email"
      autoComplete="email"
      maxLength={CONTACT_LIMITS.email}
      required
      {...props}
    />
  );
}
