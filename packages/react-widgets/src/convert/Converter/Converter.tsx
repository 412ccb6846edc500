import { fixedTarget } from "@filewright/sdk";
import type { ReactElement } from "react";
import { type ConverterOptions, useConverter } from "../../hooks/useConverter.ts";
import { useLoaded } from "../../hooks/useLoaded.ts";
import type { TasksSetup } from "../../hooks/useTasks.ts";
import { useFilewright } from "../../provider/useFilewright.ts";
import { ServerProblem } from "../Workbench/ServerProblem.tsx";
import { type ToolSlots, Workbench } from "../Workbench/Workbench.tsx";
import { FormField } from "./FormField.tsx";

export interface ConverterProps extends ConverterOptions, ToolSlots {
  /** Lets the user set each file's options. @default true, but not in a form field */
  showOptions?: boolean;
  /**
   * Makes it a form field: the results are submitted under this name with the `<form>` around it. A field takes one
   * file unless `multiple` is set, and converts at once if `to` is one format.
   */
  name?: string;
  /** As a form field: the form cannot be submitted without a result. */
  required?: boolean;
}

/** `lazy` would pass a failed load to the host's error boundary, and lose the files. */
const loadRows = (): Promise<typeof import("./ConverterRows.tsx")> => import("./ConverterRows.tsx");

/** Converts files. Each is a row with its own target, options, progress, warnings and download. */
export function Converter(props: ConverterProps): ReactElement {
  useFilewright("<Converter>");
  const { name, required, disabled, showOptions = !name, renderResult } = props;
  const fixed = Boolean(fixedTarget(props));
  const setup: ConverterOptions & TasksSetup = {
    ...props,
    multiple: props.multiple ?? !name,
    autoStart: props.autoStart ?? Boolean(name && fixed),
    ...(name && {
      isField: true,
      // One form often serves many records, and only the URL's query distinguishes them.
      keySuffix: `${globalThis.location?.search}>${name}`,
      keepInputs: props.keepInputs ?? (fixed ? false : undefined),
    }),
  };
  const converter = useConverter(setup);
  // The drop zone need not wait for the rows. They load at once, since the user may go offline.
  const rows = useLoaded(loadRows);

  return (
    <Workbench {...props} tool={converter}>
      {rows.data ? (
        <rows.data.ConverterRows {...{ converter, fixed, showOptions, renderResult }} to={props.to} />
      ) : (
        <ServerProblem of={rows} />
      )}
      {name && <FormField tool={converter} name={name} required={required} disabled={disabled} />}
    </Workbench>
  );
}
