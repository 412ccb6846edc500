import { runIfStale } from "./steps.js";

const SHARED = ["package-lock.json", "tsconfig.base.json", "packages/protocol"];
const SDK = [...SHARED, "packages/sdk"];
const WIDGETS = [...SDK, "packages/device", "packages/react-widgets"];

/**
 * @param {string} title
 * @param {string} folder
 * @param {string[]} inputs
 * @returns {import("./steps.js").Step}
 */
function workspace(title, folder, inputs) {
  const command = ["npm", "run", "build", "--workspace", folder];
  return { title: `Building ${title}`, inputs: [...inputs, folder], output: `${folder}/dist`, command };
}

/** In dependency order. */
const STEPS = [
  workspace("the SDK", "packages/sdk", SHARED),
  workspace("the device's backend", "packages/device", SHARED),
  workspace("the widgets", "packages/react-widgets", [...SDK, "packages/device"]),
  workspace("the server", "apps/server", SDK),
  workspace("the site", "apps/site", [...WIDGETS, "docs"]),
  {
    title: "Building the package's own exports",
    inputs: [...WIDGETS, "scripts/root-exports.js"],
    output: "dist",
    command: [process.execPath, "scripts/root-exports.js"],
  },
];

/** Storybook. The package ships it and the server serves it, but few tests open it. */
const CATALOGUE = {
  title: "Building the widget catalogue",
  inputs: [...WIDGETS, ".storybook"],
  output: "storybook-static",
  command: ["npm", "run", "storybook:build"],
};

for (const step of STEPS) runIfStale(step);
if (!process.argv.includes("--for-tests") || process.argv.includes("--with-catalogue")) runIfStale(CATALOGUE);
