import { z } from "zod";
import { expectedPrograms } from "../../tools/convert/expected-programs.ts";
import { mayConvert } from "../access.ts";
import type { Routes } from "../app-types.ts";
import { empty, operation } from "../operation.ts";

const names = z.string().max(2000).optional();

export const warmUpRoutes: Routes = async (app, { service: { settings, installation, sandbox } }) => {
  const schema = operation("Convert", "warmUp", "Start the engines for a file that may soon come", {
    querystring: z.object({
      accept: names.describe("The families and formats that are expected, separated by commas."),
      to: names.describe("The targets that are offered, separated by commas."),
    }),
    response: { 204: empty("Noted. Nothing is started for a caller who may not convert.") },
  });
  // A page asks before its visitor has signed in, which is no error.
  app.post("/warm", { config: { access: "optional" }, schema }, ({ caller, query }, reply) => {
    const isExpected = installation.convertsFiles && mayConvert(settings, caller);
    const programs = isExpected ? expectedPrograms(installation.converter.planner, query) : [];
    for (const program of programs) sandbox.warmUp(program, caller.tenant ?? caller.key);
    return reply.status(204).send();
  });
};
