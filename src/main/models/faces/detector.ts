// Runs YuNet (Wu, Peng and Yu, 2023), and reads its answer as OpenCV's FaceDetectorYN does.
import type { Rect } from '../../../shared/contract/query.ts';
import { intersectionOverUnion } from '../../../shared/regions.ts';
import type { Pixels } from '../../compute/pixels.ts';
import { DETECTOR_GRAPH } from '../catalogue.ts';
import { runGraph } from '../runtime.ts';

export type Point = [x: number, y: number];

/** In fractions of the picture, which the box may reach past. */
export interface Detection {
  score: number;
  box: Rect;
  /** From the left of the picture: both eyes, the tip of the nose, and both corners of the mouth. */
  landmarks: Point[];
}

const STRIDES = [8, 16, 32];
const ROW = 16;
const MAX_OVERLAP = 0.3;

function padded({ width, height, rgb }: Pixels): Pixels {
  const [wider, taller] = [width, height].map((side) => 32 * Math.ceil(side / 32));
  if (wider === width && taller === height) return { width, height, rgb };
  const bytes = new Uint8Array(3 * wider * taller);
  for (let y = 0; y < height; y++) bytes.set(rgb.subarray(3 * y * width, 3 * (y + 1) * width), 3 * y * wider);
  return { width: wider, height: taller, rgb: bytes };
}

/** Non-maximum suppression: of those that overlap, the first stays. */
export function withoutOverlaps(detections: Detection[]): Detection[] {
  const kept: Detection[] = [];
  for (const each of detections)
    if (kept.every(({ box }) => intersectionOverUnion(box, each.box) <= MAX_OVERLAP)) kept.push(each);
  return kept;
}

/** The surest first. */
export async function detectFaces(modelsFolder: string, pixels: Pixels, minScore: number): Promise<Detection[]> {
  const input = padded(pixels);
  const graph = { modelsFolder, model: 'faces', file: DETECTOR_GRAPH } as const;
  const rows = await runGraph(graph, input.rgb, [1, input.height, input.width, 3]);
  const found: Detection[] = [];
  let at = 0;
  for (const stride of STRIDES) {
    const [columns, across, down] = [input.width / stride, stride / pixels.width, stride / pixels.height];
    for (let cell = 0; cell < (columns * input.height) / stride; cell++, at += ROW) {
      const score = Math.sqrt(rows[at] * rows[at + 1]);
      if (score < minScore) continue;
      const point = (field: number): Point => [
        ((cell % columns) + rows[at + field]) * across,
        (Math.floor(cell / columns) + rows[at + field + 1]) * down,
      ];
      const [[x, y], width, height] = [point(2), Math.exp(rows[at + 4]) * across, Math.exp(rows[at + 5]) * down];
      found.push({
        score,
        box: [x - width / 2, y - height / 2, width, height],
        landmarks: [6, 8, 10, 12, 14].map(point),
      });
    }
  }
  return withoutOverlaps(found.sort((a, b) => b.score - a.score));
}
