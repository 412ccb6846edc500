import { type ButtonHTMLAttributes, type ComponentType, forwardRef, type ReactElement } from "react";
import { classes } from "../classes.ts";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** @default "secondary" */
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "small" | "medium" | "large";
  /** An icon from lucide-react. */
  icon?: ComponentType<{ className?: string }>;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** Shows a spinner and disables the button. */
  busy?: boolean;
}

export const Button = forwardRef<HTMLButtonElement, ButtonProps>(function Button(
  { variant, size, icon: Icon, label, busy, className, disabled, children, ...rest },
  ref,
): ReactElement {
  return (
    <button
      ref={ref}
      type="button"
      className={classes("fw-button", !children && "fw-icon-button", className)}
      data-variant={variant}
      data-size={size}
      aria-label={label}
      title={label}
      disabled={disabled || busy}
      {...rest}
    >
      {busy ? <span className="fw-ring" /> : Icon && <Icon className="fw-icon" />}
      {children}
    </button>
  );
});
