import "../src/styles/styles.css";
import "../src/styles/account.css";
import "../src/styles/site.css";
import { cleanup, configure } from "@testing-library/react";
import { afterEach } from "vitest";

configure({ asyncUtilTimeout: 20_000 });
afterEach(() => {
  cleanup();
  sessionStorage.clear();
});
