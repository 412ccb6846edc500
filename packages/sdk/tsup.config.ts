import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/index.ts", "src/node.ts"],
  format: "esm",
  target: "es2022",
  platform: "neutral",
  removeNodeProtocol: false,
  external: [/^node:/],
  noExternal: ["@filewright/protocol"],
  dts: {
    entry: "src/index.ts",
    // The protocol is not published, so its types are copied in.
    compilerOptions: { baseUrl: ".", paths: { "@filewright/protocol": ["../protocol/src/index.ts"] } },
  },
  clean: true,
});
