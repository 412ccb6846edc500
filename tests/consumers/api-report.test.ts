import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { expect, test } from "vitest";
import { packagePath } from "../../apps/server/src/paths.ts";
import { scratchFolder } from "../../apps/server/test/programs.ts";

test.each(["sdk", "react-widgets"])(
  "the public API of %s is as its report says (`npm run api-report` rewrites that)",
  async (name) => {
    const [projectFolder, reportFolder] = [packagePath(`packages/${name}`), scratchFolder()];
    const mainEntryPointFilePath = join(projectFolder, "dist/index.d.ts");
    const compilerOptions = { module: "nodenext", strict: true, skipLibCheck: true, types: [] };
    const config = ExtractorConfig.prepare({
      configObjectFullPath: undefined,
      packageJsonFullPath: join(projectFolder, "package.json"),
      configObject: {
        projectFolder,
        mainEntryPointFilePath,
        newlineKind: "lf",
        compiler: { overrideTsconfig: { compilerOptions, files: [mainEntryPointFilePath] } },
        apiReport: {
          enabled: true,
          reportFileName: name,
          reportFolder,
          reportTempFolder: scratchFolder(),
          includeForgottenExports: true,
        },
      },
    });
    const { errorCount } = Extractor.invoke(config, {
      localBuild: true,
      messageCallback: (message) => {
        message.handled = message.logLevel !== "error";
      },
    });
    expect(errorCount).toBe(0);
    const report = await readFile(join(reportFolder, `${name}.api.md`), "utf8");
    await expect(report).toMatchFileSnapshot(join(projectFolder, `${name}.api.md`));
  },
);
