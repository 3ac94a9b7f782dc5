// Single frames of a video.
import { z } from 'zod';
import { id, takes } from './call.ts';
import type { PictureInfo } from './searches.ts';

const frame = { id, seconds: z.number().min(0) };

export const momentsCalls = {
  /** The frame as an example for any search. */
  'frames.import': takes(frame).gives<PictureInfo>().acts(),
  /** Writes the frame as a JPEG beside its video, with the video's date. */
  'frames.save': takes(frame).gives<{ name: string }>().acts({ changesFiles: true, showsAtOnce: true }),
};
