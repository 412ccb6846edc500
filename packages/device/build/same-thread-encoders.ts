import { join } from "node:path";
import type { Plugin } from "rolldown";
import ts from "typescript";

const RUNNER = join(import.meta.dirname, "same-thread-worker.ts");

/** The script's timer only keeps its Worker alive. Here it would hold each encoder's memory for good. */
const KEEP_ALIVE = /setInterval\(\(\)=>\{\},\w+\)/;

function findWorkerStart(node: ts.Node): ts.CallExpression | undefined {
  const isStart = ts.isCallExpression(node) && node.expression.getText() === "inlineWorker";
  return isStart ? node : ts.forEachChild(node, findWorkerStart);
}

/** Mediabunny's encoders each start a Worker from a string. This turns the string into code for `sameThreadWorker`. */
export const sameThreadEncoders: Plugin = {
  name: "same-thread-encoders",
  transform: {
    filter: { id: /@mediabunny.\w+-encoder/ },
    handler(code, id): string {
      const start = findWorkerStart(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
      const script = start?.arguments[0];
      if (!start || !script || !ts.isStringLiteralLike(script)) throw new Error(`Found no Worker script in ${id}.`);
      return [
        `import { sameThreadWorker } from ${JSON.stringify(RUNNER)};\n`,
        code.slice(0, start.getStart()),
        `sameThreadWorker((self) => {${script.text.replace(KEEP_ALIVE, "")}\n})`,
        code.slice(start.getEnd()),
      ].join("");
    },
  },
};
