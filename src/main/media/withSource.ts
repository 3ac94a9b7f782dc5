import type { Leeway, OpenedImage, PixelSource } from './picture.ts';

export interface Developed<Output> {
  output: Output;
  damaged: boolean;
}

/** Runs `use` on a source of the picture. A damaged preview says nothing of the picture, which then takes its place. */
export async function withSource<Output>(
  picture: OpenedImage,
  scale: number,
  leeway: Leeway,
  use: (source: PixelSource) => Promise<Developed<Output>>,
): Promise<Developed<Output>> {
  const source = await picture.source(scale, leeway);
  if (!source.isJpegPreview) {
    const { output, damaged } = await use(source);
    return { output, damaged: damaged || source.damaged === true };
  }
  const developed = await use(source).catch(() => undefined);
  return developed?.damaged === false ? developed : withSource(picture, scale, { ...leeway, jpegPreview: false }, use);
}
