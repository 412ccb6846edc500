import { type ReactElement, useContext } from "react";
import { type LinkProps, SettingsContext } from "../../provider/context.ts";

/** A link through the host's router. For a button's look, pass `className="fw-button"` and `data-variant`. */
export function Link({ className = "fw-link", ...rest }: LinkProps): ReactElement {
  const { Link: Anchor } = useContext(SettingsContext);
  return <Anchor className={className} {...rest} />;
}
