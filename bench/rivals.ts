// Other converters that the benchmark races. The product needs none of them, so each gets its own virtual environment.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../apps/server/src/paths.ts";
import { program } from "../apps/server/test/programs.ts";

const REQUIREMENTS = {
  unoserver: ["unoserver==3.7"],
  pdf2docx: ["pdf2docx==0.5.13", "pymupdf==2.2", "python-docx==1.2.0", "opencv-python-headless==4.11.0.86"],
};

type Rival = keyof typeof REQUIREMENTS;

/** Installs a rival unless it is there already, and returns the path of its command. */
export async function rivalCommand(name: Rival): Promise<string> {
  const folder = packagePath(`.cache/rivals/${name}`);
  const [python, record] = [join(folder, "bin/python"), join(folder, "requirements.txt")];
  const wanted = REQUIREMENTS[name].join("\n");
  if ((await readFile(record, "utf8").catch(() => "")) !== wanted) {
    // LibreOffice's `uno` module comes only as a system package.
    await program(["python3", "-m", "venv", "--clear", "--without-pip", "--system-site-packages", folder]);
    await program(["python3", "-m", "pip", "--python", python, "install", "--quiet", ...REQUIREMENTS[name]]);
    await writeFile(record, wanted);
  }
  return join(folder, "bin", name);
}
