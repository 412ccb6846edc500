import { known, type Tool } from "../tool.ts";
import { convert, costOf } from "./converter.ts";

export const convertTool: Tool<"convert"> = {
  name: "convert",
  checkInput: known,
  admit: ({ inputs: [input], options: { target_format, ...options } }) => costOf(known(input), target_format, options),
  async run({ inputs: [input], options: { target_format, ...options } }, reporter) {
    return (await convert(known(input), target_format, options, reporter)).map((file) => ({ file }));
  },
};
