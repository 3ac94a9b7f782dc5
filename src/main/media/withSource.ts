import type { Leeway, OpenedImage, PixelSource } from './picture.ts';
import type { Developed } from './pipeline.ts';

/** Runs `use` on a source of the picture. A damaged preview says nothing of the picture, which then takes its place. */
export async function withSource<Output>(
  picture: OpenedImage,
  scale: number,
  leeway: Leeway,
  use: (source: PixelSource) => Promise<Developed<Output>>,
): Promise<Developed<Output>> {
  const source = await picture.source(scale, leeway);
  if (!source.isJpegPreview) return use(source);
  const developed = await use(source).catch(() => undefined);
  return developed?.damaged === false ? developed : withSource(picture, scale, { ...leeway, jpegPreview: false }, use);
}
