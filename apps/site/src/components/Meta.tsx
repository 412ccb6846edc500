import type { ReactElement } from "react";

interface MetaProps {
  title: string;
  description: string;
}

/** React moves these tags to the document's head. */
export function Meta({ title, description }: MetaProps): ReactElement {
  return (
    <>
      <title>{title.includes("Filewright") ? title : `${title} · Filewright`}</title>
      <meta name="description" content={description} />
      <meta property="og:title" content={title} />
      <meta property="og:description" content={description} />
    </>
  );
}
