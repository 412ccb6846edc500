import { browserProject } from "./test/browser-project.ts";

export default browserProject("stories", ["test/stories.test.tsx"]);
