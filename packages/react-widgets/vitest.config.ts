import { browserProject } from "./test/browser-project.ts";

export default browserProject("widgets", ["src/**/*.test.{ts,tsx}"]);
