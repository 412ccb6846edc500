"use client";

import { Converter, FilewrightProvider } from "@filewright/react-widgets";
import "@filewright/react-widgets/styles.css";
import { createClient } from "@filewright/sdk";
import type { ReactElement } from "react";

const client = createClient({ where: "device", device: () => import("@filewright/device") });

export default function Page(): ReactElement {
  return (
    <FilewrightProvider client={client}>
      <Converter accept="images" to="webp" onResult={({ files }) => files[0].save()} />
    </FilewrightProvider>
  );
}
