import { PdfMerger } from "@filewright/react-widgets";
import type { ReactElement } from "react";

/** A server component, which can hold a widget only if the package says "use client". */
export default function Page(): ReactElement {
  return <PdfMerger />;
}
