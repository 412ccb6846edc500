const SERVER = "^apps/server/src";
const TESTS = "\\.(test|stories)\\.tsx?$|/test/";

/**
 * @param {string} name
 * @param {object} from
 * @param {object} to
 * @returns {object}
 */
function forbid(name, from, to) {
  return { name, severity: "error", from, to };
}

/** Each layer of the server imports only those after it. */
const LAYERS = ["commands", "http", "accounts", "jobs", "files", "tools", "families", "platform"];

module.exports = {
  forbidden: [
    forbid("no-circles", {}, { circular: true }),
    forbid("protocol-stands-alone", { path: "^packages/protocol" }, { path: "^(apps|packages/(?!protocol))" }),
    forbid("sdk-below-widgets", { path: "^packages/sdk" }, { path: "^(apps|packages/(device|react-widgets))" }),
    forbid("device-below-widgets", { path: "^packages/device" }, { path: "^(apps|packages/react-widgets)" }),
    forbid("device-without-schemas", { path: "^packages/device" }, { path: "^packages/protocol/src/schemas" }),
    forbid("sdk-without-react", { path: "^packages/sdk" }, { path: "node_modules/(react|@preact/signals-react)" }),
    forbid(
      "no-schemas-in-browsers",
      { path: "^packages/(sdk|react-widgets)/src" },
      { path: "^packages/protocol/src/(schemas|catalogue)|node_modules/zod/" },
    ),
    forbid(
      "widgets-use-only-the-sdk",
      { path: "^packages/react-widgets/src" },
      { path: "^apps|^packages/protocol|node_modules/(ky|@supabase|react-router)/" },
    ),
    forbid("site-has-no-logic", { path: "^apps/site/src" }, { path: "^apps/server|node_modules/(ky|@supabase)/" }),
    forbid(
      "server-shares-only-the-protocol",
      { path: SERVER, pathNot: `${SERVER}/commands/` },
      { path: "^apps/site|^packages/(?!protocol)" },
    ),
    ...LAYERS.slice(1).map((layer, index) =>
      forbid(
        `${layer}-imports-downwards`,
        { path: `${SERVER}/${layer}/` },
        { path: `${SERVER}/(${LAYERS.slice(0, index + 1).join("|")})/` },
      ),
    ),
    forbid(
      "only-the-ways-in-use-the-whole-service",
      { path: `${SERVER}/(${LAYERS.slice(2).join("|")})/` },
      { path: `${SERVER}/service\\.ts$` },
    ),
    forbid(
      "engines-are-independent",
      { path: `${SERVER}/families/[^/]+/engines/([^/]+)/` },
      { path: `${SERVER}/families/[^/]+/engines/[^/]+/`, pathNot: "/engines/$1/" },
    ),
    forbid(
      "engines-see-no-storage",
      { path: `${SERVER}/(tools|families)/` },
      { path: `${SERVER}/platform/(storage|database)/` },
    ),
    forbid(
      "only-the-sandbox-starts-programs",
      { path: SERVER, pathNot: `${SERVER}/platform/sandbox/` },
      { path: "child_process$" },
    ),
  ],
  options: {
    exclude: {
      path: `${TESTS}|^(apps|packages)/[^/]+/([^/]+\\.config\\.ts$|dist/.*(chunk|embed|workers))|^apps/[^/]+/dist`,
    },
    doNotFollow: { path: "node_modules|/dist/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
