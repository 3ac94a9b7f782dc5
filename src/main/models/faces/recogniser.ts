// Aligns a face by its landmarks and runs SFace (Zhong et al., 2021), as OpenCV's FaceRecognizerSF does.
import type { Pixels } from '../../compute/pixels.ts';
import { RECOGNISER_GRAPH } from '../catalogue.ts';
import { runGraph } from '../runtime.ts';
import type { Point } from './detector.ts';

const SIDE = 112;
/** Where SFace expects the five landmarks. */
const TEMPLATE: Point[] = [
  [38.2946, 51.6963],
  [73.5318, 51.5014],
  [56.0252, 71.7366],
  [41.5493, 92.3655],
  [70.7299, 92.2041],
];

const centreOf = (points: Point[]) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** Fits the turn, scale and shift that take `points` nearest to the template, and returns the way back. */
function fromTemplate(points: Point[]) {
  const [[x0, y0], [u0, v0]] = [centreOf(points), centreOf(TEMPLATE)];
  let [dot, cross, spread] = [0, 0, 0];
  for (const [index, [x, y]] of points.entries()) {
    const [u, v] = [TEMPLATE[index][0] - u0, TEMPLATE[index][1] - v0];
    dot += (x - x0) * u + (y - y0) * v;
    cross += (x - x0) * v - (y - y0) * u;
    spread += (x - x0) ** 2 + (y - y0) ** 2;
  }
  const gain = spread / (dot ** 2 + cross ** 2) || 0;
  const [cos, sin] = [dot * gain, -cross * gain];
  return { cos, sin, left: x0 - cos * u0 + sin * v0, top: y0 - sin * u0 - cos * v0 };
}

/** Bilinear, and black past the picture's edge. A large face takes several samples for each pixel, against aliasing. */
export function alignFace({ width, height, rgb }: Pixels, landmarks: Point[]): Pixels {
  const { cos, sin, left, top } = fromTemplate(landmarks.map(([x, y]) => [x * width, y * height]));
  const samples = Math.max(1, Math.min(4, Math.floor(Math.hypot(cos, sin))));
  const sums = new Float32Array(3 * SIDE * SIDE);
  const row = 3 * width;
  for (let sample = 0; sample < samples ** 2; sample++) {
    const du = ((sample % samples) + 0.5) / samples - 0.5;
    const dv = (Math.floor(sample / samples) + 0.5) / samples - 0.5;
    for (let v = 0, to = 0; v < SIDE; v++) {
      for (let u = 0; u < SIDE; u++, to += 3) {
        const x = left + cos * (u + du) - sin * (v + dv);
        const y = top + sin * (u + du) + cos * (v + dv);
        if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) continue;
        const across = x - (x | 0);
        const down = y - (y | 0);
        for (let channel = 0, from = (y | 0) * row + 3 * (x | 0); channel < 3; channel++, from++) {
          const upper = rgb[from] + across * (rgb[from + 3] - rgb[from]);
          const lower = rgb[from + row] + across * (rgb[from + row + 3] - rgb[from + row]);
          sums[to + channel] += (upper + down * (lower - upper)) / (samples * samples);
        }
      }
    }
  }
  return { width: SIDE, height: SIDE, rgb: new Uint8Array(new Uint8ClampedArray(sums).buffer) };
}

export function embedFace(modelsFolder: string, aligned: Pixels): Promise<Float32Array> {
  return runGraph({ modelsFolder, model: 'faces', file: RECOGNISER_GRAPH }, aligned.rgb, [1, SIDE, SIDE, 3]);
}
