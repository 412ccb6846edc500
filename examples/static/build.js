// Copies the embed, with the code that converts, into the folder that you publish.
import { cp } from "node:fs/promises";

const embed = new URL("embed", import.meta.resolve("@filewright/react-widgets"));
await cp(embed, new URL("public/filewright", import.meta.url), { recursive: true });
