// From a decoded frame to one that is upright, of square pixels and in standard range.
import type { Frame, Stream } from 'node-av/lib';
import type { FFmpeg } from '../ffmpeg.ts';
import { ANGLES, MIRRORS, orientationWith } from '../orientation.ts';
import { type Size, turned } from '../size.ts';

/** As in EXIF, from the display matrix, whose entries are in 16.16 fixed point. */
export function orientationOfStream(av: FFmpeg, { codecpar }: Stream): number {
  const matrix = codecpar.getCodedSideData(av.AV_PKT_DATA_DISPLAYMATRIX);
  if (!matrix) return 1;
  const [a, b, c, d] = [0, 4, 12, 16].map((at) => matrix.readInt32LE(at));
  const mirrors = a * d - b * c < 0;
  const sign = mirrors ? -1 : 1;
  const angle = ((4 + Math.round(Math.atan2(sign * b, sign * a) / (Math.PI / 2))) % 4) * 90;
  return orientationWith(mirrors, angle);
}

const TURNS: Record<number, string[]> = { 90: ['transpose=clock'], 180: ['hflip', 'vflip'], 270: ['transpose=cclock'] };

/** RGB is sRGB, and YUV is BT.709 in video range. */
export type PixelFormat = 'rgb24' | 'yuv420p';

function toStandardColour(av: FFmpeg, { colorTrc, colorPrimaries }: Frame): string[] {
  if (colorTrc === av.AVCOL_TRC_SMPTE2084 || colorTrc === av.AVCOL_TRC_ARIB_STD_B67) {
    return [
      'format=yuv420p10le',
      'tonemapx=tonemap=bt2390:desat=0:t=bt709:m=bt709:p=bt709:r=tv:format=yuv420p:apply_dovi=0',
    ];
  }
  const isWide = colorPrimaries === av.AVCOL_PRI_BT2020 || colorPrimaries === av.AVCOL_PRI_SMPTE432;
  return isWide ? ['colorspace=all=bt709:itrc=bt709:format=yuv420p'] : [];
}

/** Shrinks first, since every later step costs by the pixel. */
export function pictureFilters(av: FFmpeg, frame: Frame, orientation: number, upright: Size, format: PixelFormat) {
  const { width, height } = turned(upright, orientation);
  // A file that does not name its matrix goes by its size, as in players.
  const guessed = frame.height >= 720 ? av.AVCOL_SPC_BT709 : av.AVCOL_SPC_SMPTE170M;
  if (frame.colorSpace === av.AVCOL_SPC_UNSPECIFIED) frame.colorSpace = guessed;
  const colour = toStandardColour(av, frame);
  const output =
    format === 'yuv420p' ? 'out_color_matrix=bt709:out_range=tv' : 'flags=bicubic+full_chroma_int+accurate_rnd';
  return [
    `buffer=video_size=${frame.width}x${frame.height}:pix_fmt=${frame.format}:time_base=1/1000:colorspace=${frame.colorSpace}:range=${frame.colorRange}`,
    // One field has no combs, and needs no neighbouring frame.
    ...(frame.hasFlags(av.AV_FRAME_FLAG_INTERLACED) ? ['field=top'] : []),
    ...(colour.length > 0 ? [`scale=${width + (width % 2)}:${height + (height % 2)}`, ...colour] : []),
    `scale=${width}:${height}:${output}`,
    `format=${format}`,
    ...(MIRRORS[orientation - 1] ? ['hflip'] : []),
    ...(TURNS[ANGLES[orientation - 1]] ?? []),
  ];
}
