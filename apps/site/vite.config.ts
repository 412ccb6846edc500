import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { INLINE_TRAITS } from "../../packages/protocol/inline-traits.ts";
import { earlyScript } from "./build/early-script.ts";
import { manual } from "./build/manual.ts";
import { shakeRouter } from "./build/shake-router.ts";
import { shortIconKeys } from "./build/short-icon-keys.ts";
import { toolCards } from "./build/tool-cards.ts";

const source = (path: string): string => fileURLToPath(new URL(`../../packages/${path}`, import.meta.url));

const inlineTraits: Plugin = {
  name: "inline-traits",
  load: { filter: { id: INLINE_TRAITS.path }, handler: () => INLINE_TRAITS.code },
};

export default defineConfig({
  plugins: [react(), earlyScript(), manual(), toolCards(), shakeRouter(), shortIconKeys(), inlineTraits],
  resolve: {
    alias: [
      { find: /^@filewright\/(sdk|react-widgets)$/, replacement: source("$1/src/index.ts") },
      { find: /^@filewright\/react-widgets\/(\w+\.css)$/, replacement: source("react-widgets/src/styles/$1") },
    ],
  },
  server: { proxy: { "^/(api|auth|rest|embed[./])": "http://127.0.0.1:5000" } },
});
