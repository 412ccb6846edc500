import type { OptionDescriptor, OptionValues, ToolName } from "@filewright/sdk";
import { type ReactNode, useState } from "react";
import { OptionsForm } from "../convert/OptionsForm/OptionsForm.tsx";
import { useFormats } from "../hooks/useFormats.ts";
import { Alert } from "../primitives/Alert/Alert.tsx";
import { TOOL_STRINGS } from "../strings/tools.ts";
import { useStrings } from "../strings/useStrings.ts";

export interface SettingsProps {
  /** The values that the tool's options start with, in camelCase. */
  options?: OptionValues;
  /** Lets the user change the options. @default true */
  showOptions?: boolean;
}

/** Changes an option's control for one tool, or hides it by returning nothing. */
export type AdaptOption = (option: OptionDescriptor, values: OptionValues) => OptionDescriptor | undefined;

export interface ToolSettings {
  values: OptionValues;
  form: ReactNode;
  /** Says so when the server has the tool turned off. */
  notice: ReactNode;
}

interface SettingsSetup extends SettingsProps {
  adapt?: AdaptOption;
  disabled?: boolean;
  onChange?: (values: OptionValues) => void;
}

/** The options that all rows of a tool share, and their form. */
export function useToolSettings(tool: ToolName, setup: SettingsSetup): ToolSettings {
  const { options, showOptions = true, adapt = (option) => option, disabled, onChange } = setup;
  const t = useStrings(TOOL_STRINGS);
  const { data } = useFormats();
  const [chosen, setChosen] = useState<OptionValues>({});
  // Addresses, lists and a file's own password are asked for where they belong.
  const shared = (data?.options.tools[tool] ?? []).filter(
    (option) => option.type !== "url" && option.type !== "texts" && !(option.name === "password" && option.input),
  );
  const shownFor = (values: OptionValues): OptionDescriptor[] => shared.flatMap((one) => adapt(one, values) ?? []);

  /** What the user typed into a control that is now hidden is not sent. */
  function valuesOf(given: OptionValues): OptionValues {
    const shown = shownFor({ ...options, ...given }).map(({ name }) => name);
    const entries = Object.entries(given).map(([name, value]) => [name, shown.includes(name) ? value : undefined]);
    return { ...options, ...Object.fromEntries(entries) };
  }

  const values = valuesOf(chosen);
  const descriptors = showOptions ? shownFor(values) : [];
  const change = (one: OptionValues): void => {
    setChosen({ ...chosen, ...one });
    onChange?.(valuesOf({ ...chosen, ...one }));
  };
  return {
    values,
    form: descriptors.length > 0 && <OptionsForm {...{ tool, descriptors, values, disabled }} onChange={change} />,
    notice: data && !data.options.tools[tool] && <Alert tone="warning">{t("tool.off")}</Alert>,
  };
}
