import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { useServer } from "../../../../../test/harness.ts";
import { card } from "../../../../../test/pictures.ts";
import { program } from "../../../../../test/programs.ts";

const server = useServer();

test("kept metadata has no thumbnail, which would show what was cropped off", async () => {
  const [photo, thumbnail] = [await card("photo.jpg"), await card("thumbnail.jpg", "-resize", "50%")];
  await program(["exiftool", "-q", "-overwrite_original", "-Make=Acme", `-ThumbnailImage<=${thumbnail}`, photo]);
  const options = { keep_metadata: true, crop: { left: 0, top: 0, width: 0.5, height: 1 } };
  const pixels = (await readFile(thumbnail)).subarray(-40);
  for (const target of ["jpeg", "png", "webp"]) {
    const { path, content } = await server.convert(photo, target, options);
    expect(content.includes(pixels)).toBe(false);
    expect(await program(["exiftool", "-s3", "-Make", "-ThumbnailImage", path])).toBe("Acme\n");
  }
});
