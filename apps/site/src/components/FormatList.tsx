import { Spinner, useFormats } from "@filewright/react-widgets";
import type { FormatGroup, FormatInfo } from "@filewright/sdk";
import type { ReactElement } from "react";

function Row({ title, formats }: { title: string; formats: FormatInfo[] }): ReactElement | false {
  return (
    formats.length > 0 && (
      <div>
        <dt>{title}</dt>
        <dd>
          <ul className="chips">
            {formats.map(({ id, name }) => (
              <li key={id} title={name}>
                {id.toUpperCase()}
              </li>
            ))}
          </ul>
        </dd>
      </div>
    )
  );
}

/** The formats of one family that this installation has. */
export function FormatList({ family }: { family: FormatGroup }): ReactElement {
  const { data, loading } = useFormats();
  if (loading) return <Spinner />;
  if (!data) return <p className="lead">The list of formats could not be loaded.</p>;

  const written = new Set(data.formats.flatMap(({ targets }) => targets));
  const formats = data.formats.filter(({ group }) => group === family).sort((a, b) => (a.id < b.id ? -1 : 1));
  const tested = formats.filter(({ unproved }) => !unproved);
  if (formats.length === 0) return <p className="lead">This installation has no formats of this kind.</p>;
  return (
    <dl className="formats">
      <Row title="From and to" formats={tested.filter(({ id, targets }) => targets.length && written.has(id))} />
      <Row title="Only from" formats={tested.filter(({ id }) => !written.has(id))} />
      <Row title="Only to" formats={tested.filter(({ targets }) => !targets.length)} />
      <Row title="Accepted, but untested" formats={formats.filter(({ unproved }) => unproved)} />
    </dl>
  );
}
