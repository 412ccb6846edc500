import { Converter } from "@filewright/react-widgets";
import type { ReactElement } from "react";
import { Page } from "../components/Page.tsx";
import { useSlots } from "../components/useSlots.tsx";

export default function HomePage(): ReactElement {
  return (
    <Page shape="tool" title="Convert your files" lead="Documents, images, audio, video, ebooks, fonts and archives.">
      <Converter {...useSlots()} />
    </Page>
  );
}
