import { acceptedBy, type FieldRules, type FilewrightError } from "@filewright/sdk";
import type { FieldTranslator } from "../strings/field.ts";
import { formatNames } from "../strings/formatNames.ts";

/** The field's user has chosen no format and no option, so the errors about those get other words. */
export function describeFieldError(t: FieldTranslator, error: FilewrightError, rules: FieldRules): string {
  const { code } = error;
  // A row shows its file's name already.
  const message = error.message.replace(/^“.*?”: /, "");
  const { input, ...params } = error.params;
  const { reason, limit, max } = params;
  if (reason === "too_few_files") return t("field.tooFew", params);
  if (reason === "too_many_files") return t("field.tooMany", params);
  if (reason === "job_gone") return t("field.gone");
  if (reason === "not_accepted") return t("field.notAccepted", { accepted: formatNames(t, acceptedBy(rules)) });
  if (code === "unsupported_conversion") return t("field.unusable");
  if (code === "fetch_failed" || code === "url_not_allowed") return t("field.notStored");
  if (limit === "upload_bytes") return t("field.overLimit", { size: t.bytes(Number(max)) });
  if (limit === "max_bytes") params.max_size = t.bytes(Number(max));
  return t.error({ code, message, params });
}
