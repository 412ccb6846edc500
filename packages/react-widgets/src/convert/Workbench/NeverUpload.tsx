import { chooseWhere, chosenWhere, onWhereChosen, type Where } from "@filewright/sdk";
import { type ReactElement, useSyncExternalStore } from "react";
import { CORE_STRINGS } from "../../strings/core.ts";
import { useStrings } from "../../strings/useStrings.ts";

/** The visitor's choice for `where="auto"`. `device` means "never upload". */
export function useChosenWhere(): Where {
  return useSyncExternalStore(onWhereChosen, chosenWhere, () => "auto");
}

export function NeverUpload(): ReactElement {
  return (
    <label className="fw-cluster fw-note">
      <input
        type="checkbox"
        className="fw-check"
        checked={useChosenWhere() === "device"}
        onChange={({ currentTarget }) => chooseWhere(currentTarget.checked ? "device" : "auto")}
      />
      {useStrings(CORE_STRINGS)("where.never")}
    </label>
  );
}
