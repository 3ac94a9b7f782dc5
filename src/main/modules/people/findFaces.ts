// From a picture to its faces. Only workers get here.
import type { Rect } from '../../../shared/contract/query.ts';
import { intersection, intersectionOverUnion, nested, WHOLE } from '../../../shared/regions.ts';
import { encodeVector } from '../../compute/embedding/vector.ts';
import type { Pixels } from '../../compute/pixels.ts';
import { resample } from '../../compute/resample.ts';
import { covers } from '../../media/faceRegions.ts';
import type { Enlarge } from '../../media/reducedPicture.ts';
import { longSideOf, scaled } from '../../media/size.ts';
import { type Detection, detectFaces, type Point, withoutOverlaps } from '../../models/faces/detector.ts';
import { alignFace, embedFace } from '../../models/faces/recogniser.ts';
import { FACE_SCALE, type FoundFace } from './algorithm/descriptor.ts';
import { squareAround } from './geometry.ts';

const MIN_SCORE = 0.7;
/** Where the user says that there is a face. */
const MIN_SCORE_IF_TOLD = 0.3;
/** YuNet knows faces of up to about 300 pixels, so a portrait is also looked at this small. */
const OVERVIEW_SIDE = 320;
/** A narrower face is looked at again in a larger picture, if the original has one. */
const ENOUGH_PIXELS = 64;
/** Narrower than this even so, a face tells nobody from anybody. */
const MIN_PIXELS = 16;
/** The second look takes a square of twice the face, at this size. */
const CLOSE_SIDE = 128;
/** A stadium's crowd would hold up a worker for minutes. */
const MAX_FACES = 1000;

async function detectAtBothSizes(modelsFolder: string, pixels: Pixels): Promise<Detection[]> {
  const found = await detectFaces(modelsFolder, pixels, MIN_SCORE);
  if (longSideOf(pixels) < 1.5 * OVERVIEW_SIDE) return found;
  const overview = resample(pixels, scaled(pixels, OVERVIEW_SIDE / longSideOf(pixels)));
  const large = (await detectFaces(modelsFolder, overview, MIN_SCORE)).filter(
    ({ box }) => box[2] * overview.width >= ENOUGH_PIXELS / 2,
  );
  return withoutOverlaps([...large, ...found].sort((a, b) => b.score - a.score));
}

/** The face at `box`, found again in a close crop, which places its landmarks better. */
async function lookCloser(modelsFolder: string, pixels: Pixels, box: Rect, minScore: number) {
  const area = squareAround(box, pixels.width / pixels.height, 2);
  const crop = resample(pixels, { width: CLOSE_SIDE, height: CLOSE_SIDE }, area);
  const inPicture = ([x, y]: Point): Point => [area[0] + x * area[2], area[1] + y * area[3]];
  return (await detectFaces(modelsFolder, crop, minScore))
    .map((face) => ({ ...face, box: nested(area, face.box), landmarks: face.landmarks.map(inPicture) }))
    .filter((face) => covers(box, face.box))
    .sort((a, b) => intersectionOverUnion(b.box, box) - intersectionOverUnion(a.box, box))
    .at(0);
}

function turnOf({ width, height }: Pixels, [left, right, nose]: Point[]): number {
  const [across, down] = [(right[0] - left[0]) * width, (right[1] - left[1]) * height];
  const along = (nose[0] - left[0]) * width * across + (nose[1] - left[1]) * height * down;
  return Math.abs(along / (across ** 2 + down ** 2 || 1) - 0.5);
}

/** The Laplacian's deviation over that of the pixels, in the green of the middle of an aligned face. */
function sharpnessOf({ width, rgb }: Pixels): number {
  let [count, sum, squares, detail] = [0, 0, 0, 0];
  // Steps of two pixels, so that noise does not pass for detail.
  const [right, below] = [6, 6 * width];
  for (let y = 36; y < 100; y++) {
    for (let at = 3 * (y * width + 28) + 1, end = at + 3 * 56; at < end; at += 3, count++) {
      sum += rgb[at];
      squares += rgb[at] ** 2;
      detail += (4 * rgb[at] - rgb[at - right] - rgb[at + right] - rgb[at - below] - rgb[at + below]) ** 2;
    }
  }
  return Math.sqrt(detail / (squares - sum ** 2 / count + count));
}

async function describeFace(modelsFolder: string, pixels: Pixels, face: Detection): Promise<FoundFace> {
  const aligned = alignFace(pixels, face.landmarks);
  return {
    rect: intersection(face.box, WHOLE),
    score: face.score,
    pixels: face.box[2] * pixels.width,
    turn: turnOf(pixels, face.landmarks),
    sharpness: sharpnessOf(aligned),
    vector: encodeVector(await embedFace(modelsFolder, aligned), FACE_SCALE),
  };
}

export async function findFaces(modelsFolder: string, pixels: Pixels, enlarge: Enlarge): Promise<FoundFace[]> {
  const detections = (await detectAtBothSizes(modelsFolder, pixels)).slice(0, MAX_FACES);
  const widthOf = ({ box }: Detection, picture = pixels) => box[2] * picture.width;
  const narrowest = Math.min(...detections.map((face) => widthOf(face)));
  const larger = narrowest < ENOUGH_PIXELS ? await enlarge(ENOUGH_PIXELS / narrowest) : pixels;
  const faces: FoundFace[] = [];
  for (const first of detections) {
    if (widthOf(first, larger) < MIN_PIXELS) continue;
    const isSmall = larger !== pixels && widthOf(first) < ENOUGH_PIXELS;
    const face = (isSmall && (await lookCloser(modelsFolder, larger, first.box, MIN_SCORE))) || first;
    faces.push(await describeFace(modelsFolder, isSmall ? larger : pixels, face));
  }
  return faces;
}

/** The face that the user has drawn a box around, if the detector can make it out at all. */
export async function findFaceAt(modelsFolder: string, pixels: Pixels, enlarge: Enlarge, rect: Rect) {
  const picture = await enlarge(ENOUGH_PIXELS / (rect[2] * pixels.width));
  const face = await lookCloser(modelsFolder, picture, rect, MIN_SCORE_IF_TOLD);
  return face && describeFace(modelsFolder, picture, face);
}
