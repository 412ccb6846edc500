import type { Task } from "@filewright/sdk";
import { type ReactElement, useState } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";

/** No `<form>` and no part of one: the widget may stand inside the host's. */
export function PasswordPrompt({ task }: { task: Task }): ReactElement {
  const t = useStrings(CORE_STRINGS);
  const [password, setPassword] = useState("");
  const unlock = (): unknown => password && task.start({ password });
  return (
    <div className="fw-cluster fw-password">
      <input
        className="fw-input fw-grow"
        // biome-ignore lint/a11y/noAutofocus: it returns the focus that the prompt had before a wrong password
        autoFocus={task.state.peek().error?.code === "wrong_password" && document.activeElement === document.body}
        type="password"
        form=""
        autoComplete="off"
        aria-label={t("row.password")}
        placeholder={t("row.password")}
        value={password}
        onChange={({ currentTarget: { value } }) => {
          setPassword(value);
          // On a failed task this would clear the error, and with it the prompt.
          if (task.state.peek().status === "idle") task.setOptions({ password: value });
        }}
        onKeyDown={(event) => event.key === "Enter" && unlock()}
      />
      <Button disabled={!password} onClick={unlock}>
        {t("row.unlock")}
      </Button>
    </div>
  );
}
