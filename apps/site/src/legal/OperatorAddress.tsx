import type { ReactNode } from "react";
import { useConfig } from "../components/useConfig.ts";

/** Who runs this installation, as far as its settings say. */
export function OperatorAddress(): ReactNode {
  const { name, address, email } = useConfig()?.operator ?? {};
  return (
    (name || address || email) && (
      <address>
        {name && <strong>{name}</strong>}
        {address && <span>{address}</span>}
        {email && <a href={`mailto:${email}`}>{email}</a>}
      </address>
    )
  );
}
