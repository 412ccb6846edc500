import { useFormats, useStats, useStrings } from "@filewright/react-widgets";
import { type ReactElement, useEffect } from "react";

const NO_STRINGS = {};

/** Only what the server has counted: a dash stands in until it answers. */
export function Figures(): ReactElement {
  const { bytes } = useStrings(NO_STRINGS);
  const { data: stats, error } = useStats();
  const tested = useFormats().data?.formats.filter(({ unproved }) => !unproved);
  const ids = new Set(tested?.map(({ id }) => id));
  const pairs = tested?.flatMap(({ id, targets }) => targets.filter((target) => target !== id && ids.has(target)));

  useEffect(() => {
    if (error) console.error(error);
  }, [error]);

  const figures = {
    Formats: tested?.length,
    "Possible conversions": pairs?.length,
    "Files converted": stats?.totalConversions,
    "Data converted": stats && bytes(stats.totalTb * 1e12),
  };
  return (
    <dl className="figures">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{figure?.toLocaleString("en") ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
