// Decodes a photo for a look that needs more than its thumbnail has.
import type { Pixels } from '../compute/pixels.ts';
import type { Leeway, OpenedImage } from './picture.ts';
import { develop, toPixels } from './pipeline.ts';
import { areaOf, longSideOf, MAX_PIXELS_KEPT, scaled, turned } from './size.ts';
import { withSource } from './withSource.ts';

/** The same picture up to so many times as wide, as far as its original has the pixels. */
export type Enlarge = (factor: number) => Promise<Pixels>;

export interface ReducedPicture {
  pixels: Pixels;
  damaged: boolean;
  /** Works while the file is open. */
  enlarge: Enlarge;
}

/** A panorama has the area of a photo of this shape, and so a longer side. */
const USUAL_ASPECT = 4 / 3;

export async function reducePicture(picture: OpenedImage, longSide: number, leeway?: Leeway): Promise<ReducedPicture> {
  const { size } = picture;
  const decode = (scale: number) =>
    withSource(picture, scale, { ...leeway, jpegPreview: true }, (source) => {
      const stored = turned(source.size, source.orientation);
      return develop(source, stored.width < scale * size.width ? stored : scaled(size, scale), toPixels);
    });
  const first = Math.min(1, Math.max(longSide / longSideOf(size), longSide / Math.sqrt(USUAL_ASPECT * areaOf(size))));
  const { output: pixels, damaged } = await decode(first);
  return {
    pixels,
    damaged,
    async enlarge(factor) {
      // A JPEG decodes at a half or a quarter of its size for less than at any size between.
      const wanted = 2 ** Math.ceil(Math.log2(first * factor));
      const scale = Math.min(1, wanted, Math.sqrt(MAX_PIXELS_KEPT / areaOf(size)));
      return factor > 1 && scale > first ? (await decode(scale)).output : pixels;
    },
  };
}
