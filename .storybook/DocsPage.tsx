import { Controls, Description, Primary, Title } from "@storybook/addon-docs/blocks";
import type { ReactElement } from "react";

/** One live example and the props. Most states come from play functions, which a docs page does not run. */
export default function DocsPage(): ReactElement {
  return (
    <>
      <Title />
      <Description />
      <Primary />
      <Controls />
    </>
  );
}
