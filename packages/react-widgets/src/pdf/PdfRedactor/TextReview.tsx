import { type ReactElement, useState } from "react";
import { Alert } from "../../primitives/Alert/Alert.tsx";
import { Button } from "../../primitives/Button/Button.tsx";
import { X } from "../../primitives/icons.tsx";
import { Spinner } from "../../primitives/Spinner/Spinner.tsx";
import { REDACT_STRINGS } from "../../strings/redact.ts";
import { useStrings } from "../../strings/useStrings.ts";
import { keyOf, type Match } from "./marks.ts";
import type { Outcome } from "./useSearch.ts";

interface TextReviewProps {
  text: string;
  /** Its place in the list, by which a warning names it. */
  number: number;
  outcome: Outcome;
  kept: Set<string>;
  onKeep(keys: string[], isKept: boolean): void;
  onShow(key: string, match: Match): void;
  onRemove(): void;
  onRetry(): void;
}

const MATCHES_AT_ONCE = 50;

const isOffPage = ({ boxes }: Match): boolean =>
  boxes.every(({ left, top, width, height }) => Math.max(left, top) > 1 || Math.min(left + width, top + height) < 0);

/** One text that the user searched for, with a checkbox for each of its matches. */
export function TextReview(props: TextReviewProps): ReactElement {
  const { text, number, outcome, kept, onKeep, onShow, onRemove, onRetry } = props;
  const t = useStrings(REDACT_STRINGS);
  const [listed, setListed] = useState(MATCHES_AT_ONCE);
  const { matches = [], places = [], isCut, isUnread } = outcome?.findings ?? {};
  const keys = matches.map((match) => keyOf(text, match));
  const chosen = keys.filter((key) => !kept.has(key)).length;
  const kinds = [...new Set(places.map(({ kind }) => t(`redact.in.${kind}`)))];

  return (
    <li className="fw-redact-text">
      <div className="fw-redact-heading">
        {matches.length > 0 && (
          <input
            ref={(input) => void (input && Object.assign(input, { indeterminate: chosen > 0 && chosen < keys.length }))}
            type="checkbox"
            className="fw-check"
            aria-label={t("redact.all", { text })}
            checked={chosen === keys.length}
            onChange={({ currentTarget }) => onKeep(keys, !currentTarget.checked)}
          />
        )}
        <span className="fw-note">{number.toLocaleString(t.locale)}.</span>
        <bdi className="fw-label fw-grow">{text}</bdi>
        {matches.length > 0 && <span className="fw-note">{t("redact.chosen", { chosen, total: keys.length })}</span>}
        <Button variant="ghost" size="small" icon={X} label={t("redact.forget", { text })} onClick={onRemove} />
      </div>
      {!outcome && <Spinner size="small" text={t("redact.searching")} />}
      {outcome && !outcome.findings && (
        <Alert tone="warning">
          {Boolean(outcome.error) && t.error(outcome.error)} {t("redact.unreviewed")}{" "}
          <Button size="small" onClick={onRetry}>
            {t("redact.searchAgain")}
          </Button>
        </Alert>
      )}
      {outcome?.findings && !isCut && matches.length + places.length === 0 && (
        <Alert tone="warning">{t("redact.none")}</Alert>
      )}
      {isUnread && <Alert tone="warning">{t("redact.unread")}</Alert>}
      {matches.length > 0 && (
        <ul className="fw-redact-matches">
          {matches.slice(0, listed).map((match) => {
            const key = keyOf(text, match);
            const { before, text: found, after } = match.context;
            const where = isOffPage(match) ? "redact.offPage" : match.recognised ? "redact.inPicture" : "redact.onPage";
            const place = t(where, { page: match.page });
            return (
              <li key={key} className="fw-redact-match">
                <label className="fw-redact-choice">
                  <input
                    type="checkbox"
                    className="fw-check"
                    aria-label={t("redact.match", { place, context: before + found + after })}
                    checked={!kept.has(key)}
                    onFocus={() => onShow(key, match)}
                    onChange={({ currentTarget }) => onKeep([key], !currentTarget.checked)}
                  />
                </label>
                <button type="button" className="fw-redact-context" tabIndex={-1} onClick={() => onShow(key, match)}>
                  <span className="fw-note">{place}</span>
                  <span className="fw-redact-line" dir="auto">
                    {before}
                    <mark className="fw-redact-found">{found}</mark>
                    {after}
                  </span>
                </button>
              </li>
            );
          })}
        </ul>
      )}
      {matches.length > listed && (
        <Button size="small" onClick={() => setListed(listed + MATCHES_AT_ONCE)}>
          {t("redact.more")}
        </Button>
      )}
      {isCut && <p className="fw-note">{t("redact.cut")}</p>}
      {kinds.length > 0 && (
        <p className="fw-note">{t("redact.elsewhere", { places: new Intl.ListFormat(t.locale).format(kinds) })}</p>
      )}
    </li>
  );
}
