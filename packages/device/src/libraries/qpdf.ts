import createModule from "@neslinesli93/qpdf-wasm";
import wasmUrl from "@neslinesli93/qpdf-wasm/dist/qpdf.wasm?url";

type Print = (byte: number) => void;

/** The package's own types leave out most of this. */
export interface Qpdf {
  callMain(args: string[]): number;
  FS: {
    init(input: null, output: Print, error: Print): void;
    writeFile(path: string, data: Uint8Array): void;
    readFile(path: string): Uint8Array;
    unlink(path: string): void;
  };
}

export function startQpdf(print: Print): Promise<Qpdf> {
  const settings = { locateFile: () => wasmUrl, preRun: [({ FS }: Qpdf) => FS.init(null, print, print)] };
  return createModule(settings) as Promise<unknown> as Promise<Qpdf>;
}
