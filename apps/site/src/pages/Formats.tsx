import type { FormatGroup } from "@filewright/sdk";
import type { ReactElement } from "react";
import { usePairs } from "../catalogue/usePairs.ts";
import { FormatList } from "../components/FormatList.tsx";
import { Page } from "../components/Page.tsx";
import { PairLinks } from "../components/PairLinks.tsx";
import { Section } from "../components/Section.tsx";

const FAMILIES: Record<FormatGroup, string> = {
  documents: "Documents",
  images: "Images",
  audio: "Audio",
  video: "Video",
  ebooks: "Ebooks",
  fonts: "Fonts",
  archives: "Archives",
  subtitles: "Subtitles",
};

export default function FormatsPage(): ReactElement {
  const pairs = usePairs();
  return (
    <div className="catalogue">
      <Page shape="wide" title="Formats" lead="All that this installation converts, and the most common conversions." />
      {(Object.keys(FAMILIES) as FormatGroup[]).map((family) => (
        <Section key={family} title={FAMILIES[family]}>
          <PairLinks pairs={pairs.filter((pair) => pair.family === family)} />
          <FormatList family={family} />
        </Section>
      ))}
    </div>
  );
}
