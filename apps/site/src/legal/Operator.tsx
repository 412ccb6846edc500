import type { ReactElement } from "react";
import { Link } from "react-router";
import { useConfig } from "../components/useConfig.ts";

/** Who runs this installation, as far as its settings say. */
export function Operator(): ReactElement {
  const { name, address, email } = useConfig()?.operator ?? {};
  return (
    <>
      <h2>Who runs this service</h2>
      {(name || address || email) && (
        <address>
          {name && <strong>{name}</strong>}
          {address && <span>{address}</span>}
          {email && <a href={`mailto:${email}`}>{email}</a>}
        </address>
      )}
      <p>
        Filewright is open-source software, and each installation has an operator of its own. You can reach this one
        through the <Link to="/contact">contact form</Link>.
      </p>
    </>
  );
}
