import type { ReactElement } from "react";
import { useLoaded } from "../../hooks/useLoaded.ts";
import type { OptionsFormProps } from "../OptionsForm/OptionsForm.tsx";
import { ServerProblem } from "../Workbench/ServerProblem.tsx";

const loadForm = (): Promise<typeof import("../OptionsForm/OptionsForm.tsx")> =>
  import("../OptionsForm/OptionsForm.tsx");

/** Loads the form on first use. `lazy` would hand a failed load to the host's error boundary, and lose the files. */
export function RowOptions(props: OptionsFormProps): ReactElement {
  const form = useLoaded(loadForm);
  return form.data ? <form.data.OptionsForm {...props} /> : <ServerProblem of={form} />;
}
