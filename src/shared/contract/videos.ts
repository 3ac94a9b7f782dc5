import { id, takes } from './call.ts';

export interface Playback {
  /** In seconds. */
  duration: number;
  frameRate: number;
  /** Of the file as it is, with its codecs. Null where it has to be converted whatever the browser. */
  mimeType: string | null;
}

export const videosCalls = {
  /** With those that are not listed, such as the movies of Live Photos. */
  'videos.ids': takes({}).gives<number[]>().reads('photos'),
  /** The video itself is the picture `video`, and its conversion is the pictures `segment`. */
  'videos.playback': takes({ id }).gives<Playback>().reads('photos'),
  /** Starts a worker and its FFmpeg, which takes half of the wait for a converted video. */
  'videos.warmUp': takes({}).gives<void>().acts(),
};
