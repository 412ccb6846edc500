import { stampTexts } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Field } from "../../primitives/Field/Field.tsx";
import { Select } from "../../primitives/Select/Select.tsx";
import { STAMP_STRINGS } from "../../strings/stamp.ts";
import { useStrings } from "../../strings/useStrings.ts";
import type { PdfEditorProps } from "../PdfTool/frame.ts";
import { PdfTool, type PdfToolProps } from "../PdfTool/PdfTool.tsx";
import { StampEditor } from "../stamp/StampEditor.tsx";
import { MoreSettings, PagesField, PositionField, StampOption } from "../stamp/StampFields.tsx";
import { useStamp } from "../stamp/useStamp.ts";

const DEFAULTS = {
  text: "{page}",
  position: "bottom-center",
  size: 11,
  margin: 28,
  opacity: 1,
  color: "#000000",
  font: "sans",
} as const;
const BATES = { text: "ABC-{page}", digits: 6, position: "bottom-right" } as const;

function NumberEditor(props: PdfEditorProps): ReactElement {
  const t = useStrings(STAMP_STRINGS);
  const chosen = useStamp(props, DEFAULTS);
  const { pages = [], change } = chosen;
  const stamp = { ...chosen, options: { ...chosen.options, ...(chosen.options.scale && { size: undefined }) } };
  const { text = "", digits = 1, start } = stamp.options;
  const formats = ["{page}", "{page} / {pages}", t("numberer.page"), t("numberer.pageOf"), "– {page} –"];
  const format = formats.includes(text) ? text : digits > 1 ? BATES.text : "";
  const example = (template: string): string | undefined =>
    stampTexts({ text: template, start }, pages.length ? pages : [1], props.document.preview.pages.length)[0];

  return (
    <StampEditor
      stamp={stamp}
      startText={t("numberer.start")}
      blocked={!text.includes("{page}") && t("numberer.needsNumber")}
    >
      <Field label={t("numberer.format")}>
        {(control) => (
          <Select
            {...control}
            form=""
            value={format}
            onChange={({ currentTarget: { value } }) =>
              change(value === BATES.text ? BATES : { text: value, digits: undefined })
            }
          >
            {formats.map((template) => (
              <option key={template} value={template}>
                {example(template)}
              </option>
            ))}
            <option value={BATES.text}>{t("numberer.bates")}</option>
            {!format && <option value="">{t("numberer.custom")}</option>}
          </Select>
        )}
      </Field>
      <Field
        label={t("stamper.text")}
        help={t("numberer.textHelp")}
        form=""
        autoComplete="off"
        maxLength={500}
        value={text}
        onChange={({ currentTarget }) => change({ text: currentTarget.value })}
      />
      <div className="fw-placing">
        <PositionField stamp={stamp} />
        <div className="fw-stack">
          <PagesField stamp={stamp} />
          <Field
            label={t.or("option.stamp.start", "First number")}
            type="number"
            form=""
            min={0}
            placeholder={String(pages[0] ?? 1)}
            value={start ?? ""}
            onChange={({ currentTarget }) =>
              change({ start: currentTarget.value ? currentTarget.valueAsNumber : undefined })
            }
          />
        </div>
      </div>
      <StampOption stamp={stamp} name="mirror" />
      <MoreSettings>
        {(["size", "digits", "color", "font", "margin", "bold"] as const).map((name) => (
          <StampOption key={name} {...{ stamp, name }} />
        ))}
      </MoreSettings>
    </StampEditor>
  );
}

/** Puts page numbers or Bates numbers on a PDF, with a live preview. */
export function PdfNumberer(props: PdfToolProps): ReactElement {
  return <PdfTool {...props} tool="stamp" keySuffix="numbers" editor={NumberEditor} />;
}
