import { type OptionDescriptor, type OptionValues, type TaskList, TOOL_TRAITS } from "@filewright/sdk";
import type { ReactNode } from "react";
import { OptionsForm } from "../convert/OptionsForm/OptionsForm.tsx";
import { useFormats } from "../hooks/useFormats.ts";
import { useSignalValue } from "../hooks/useSignalValue.ts";
import { Alert } from "../primitives/Alert/Alert.tsx";
import { Button } from "../primitives/Button/Button.tsx";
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
  form: ReactNode;
  /** A warning, if the server has the tool turned off. */
  notice: ReactNode;
}

interface SettingsSetup extends SettingsProps {
  adapt?: AdaptOption;
  disabled?: boolean;
}

/** The form for the options that all rows of a list share. It shows the list's own values, and keeps no copy. */
export function useToolSettings(list: TaskList, setup: SettingsSetup): ToolSettings {
  const { options: presets, showOptions = true, adapt = (option) => option, disabled } = setup;
  const { tool } = list;
  const t = useStrings(TOOL_STRINGS);
  const { data } = useFormats();
  const values = useSignalValue(list.options);
  // The URL, the values for each file and a file's own password have their own fields, outside this form.
  const shared = (data?.options.tools[tool] ?? []).filter(
    (option) => option.type !== "url" && option.type !== "texts" && !(option.name === "password" && option.input),
  );
  const descriptors = showOptions ? shared.flatMap((option) => adapt(option, values) ?? []) : [];

  function change(given: OptionValues): void {
    const next = { ...given };
    for (const option of shared) {
      const { name, type } = option;
      // A number that is offered as a choice comes as text.
      if (type === "integer" && typeof given[name] === "string") next[name] = Number(given[name]);
      // What was typed into a control that is now hidden must not be sent.
      if (values[name] !== presets?.[name] && !adapt(option, { ...values, ...given })) next[name] = undefined;
    }
    list.setOptions(next);
  }

  // After a reload, `true` replaces the password, which is never stored.
  const { passwordOption = "" } = TOOL_TRAITS[tool];
  const isPasswordLost = values[passwordOption] === true;
  const noPassword = (
    <Button size="small" onClick={() => change({ [passwordOption]: undefined })}>
      {t("archive.noPassword")}
    </Button>
  );
  // A tool that takes files shows `unavailable` under its drop zone.
  const absence = data?.unavailable ? TOOL_TRAITS[tool].takes === "url" && t.error(data.unavailable) : t("tool.off");
  return {
    form: descriptors.length > 0 && (
      <>
        <OptionsForm {...{ tool, descriptors, values, disabled }} onChange={change} />
        {isPasswordLost && !disabled && <Alert action={noPassword}>{t("archive.passwordLost")}</Alert>}
      </>
    ),
    notice: data && !data.options.tools[tool] && absence && <Alert tone="warning">{absence}</Alert>,
  };
}
