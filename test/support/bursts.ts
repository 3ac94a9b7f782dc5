// Frames of a burst or a bracket, as a camera writes them.
import sharp from 'sharp';
import { drawScene, writeFile } from './pictures.ts';

interface FrameOptions {
  /** Frames of one scene share it. */
  seed?: number;
  /** After noon on 1 June 2024. */
  seconds: number;
  /** In pixels. */
  blur?: number;
  /** Above or below the metered exposure. */
  stops?: number;
  camera?: string;
}

const [WIDTH, HEIGHT, MARGIN] = [480, 320, 12];

/** The camera drifts a little with time. */
export async function writeFrame(path: string, { seed = 1, seconds, blur, stops = 0, camera = 'Z 9' }: FrameOptions) {
  const scene = await drawScene({ seed, width: WIDTH + MARGIN, height: HEIGHT })
    .png()
    .toBuffer();
  const time = new Date(Date.UTC(2024, 5, 1, 12) + Math.round(seconds * 1000)).toISOString();
  const frame = sharp(scene)
    .extract({ left: Math.round(seconds * 10) % MARGIN, top: 0, width: WIDTH, height: HEIGHT })
    .blur(blur ?? false)
    .linear(2 ** (stops / 2.2))
    .withExif({
      IFD0: { Model: camera },
      IFD2: {
        DateTimeOriginal: time.slice(0, 19).replaceAll('-', ':').replace('T', ' '),
        SubSecTimeOriginal: time.slice(20, 23),
        ExposureTime: `1/${256 / 2 ** stops}`,
      },
    });
  return writeFile(path, await frame.jpeg({ quality: 90 }).toBuffer());
}

/** Writes `<start>1.jpg` and so on, a tenth of a second apart, each as blurred as `blurs` says. */
export const writeBurst = (start: string, blurs: number[], { seed = 1, seconds = 0 } = {}) =>
  Promise.all(
    blurs.map((blur, index) =>
      writeFrame(`${start}${index + 1}.jpg`, { seed, seconds: seconds + (index + 1) / 10, blur: blur || undefined }),
    ),
  );
