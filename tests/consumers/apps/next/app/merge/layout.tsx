"use client";

import { FilewrightProvider } from "@filewright/react-widgets";
import "@filewright/react-widgets/styles.css";
import { createClient } from "@filewright/sdk";
import type { ReactElement, ReactNode } from "react";

const client = createClient({ baseUrl: "https://convert.example" });

export default function Layout({ children }: { children: ReactNode }): ReactElement {
  return <FilewrightProvider client={client}>{children}</FilewrightProvider>;
}
