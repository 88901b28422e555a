// Reads a file that the pupil gave us. A picture is also decoded, because the lab has no Pillow.

import { toLetters } from "./bytes";
import type { SentFile } from "./protocol";

const MOST_MEGABYTES = 50;
const MOST_PIXELS = 25_000_000;

async function decode(file: File): Promise<SentFile["picture"]> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap) return undefined; // Python says what else the file is.
  const { width, height } = bitmap;
  if (width * height > MOST_PIXELS) throw new Error(`${file.name} is too big. The limit is 25 million pixels.`);
  const paper = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!paper) throw new Error("This browser cannot read pictures.");
  paper.drawImage(bitmap, 0, 0);
  const pixels = new Blob([paper.getImageData(0, 0, width, height).data]).stream();
  const packed = await new Response(pixels.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return { width, height, packed: toLetters(new Uint8Array(packed)) };
}

export async function readFile(file: File): Promise<SentFile> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`${file.name} is too big. The limit is ${MOST_MEGABYTES} MB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be opened.`);
  });
  return { name: file.name, data: toLetters(new Uint8Array(bytes)), picture: await decode(file) };
}
