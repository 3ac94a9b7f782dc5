/** A picture stretched to a square, as RGBA. Pixels are sampled, since averaging them would dull every extreme. */
export async function readPixels(url: string, side: number): Promise<Uint8ClampedArray> {
  const picture = new Image();
  picture.src = url;
  await picture.decode();
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  if (!context) return new Uint8ClampedArray();
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, 0, 0, side, side);
  return context.getImageData(0, 0, side, side).data;
}
