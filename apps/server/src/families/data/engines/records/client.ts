import { joinNeeds, type Needs, onMacOS } from "../../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../../platform/sandbox/warm-program.ts";
import { READER_NEEDS } from "../../../document/inspect/index.ts";

export const RECORDS: WarmProgram = {
  id: "records",
  command: pythonCommand("families/data/engines/records/worker.py"),
  pythonPath: ["families/shared/plain-text", "families/shared/typed-cells"],
};

export const RECORDS_NEEDS: Needs = joinNeeds(READER_NEEDS, {
  modules: ["clevercsv", "openpyxl", "xlsxwriter", "yaml"],
  apt: ["python3-yaml"],
  pip: ["clevercsv==0.8.5", "openpyxl==3.1.5", "xlsxwriter==3.2.9", onMacOS("pyyaml>=6")],
});
