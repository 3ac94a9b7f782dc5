// FFmpeg adds 100 MB to a process, so only a worker loads it, and only once it meets a file that needs it.
import { TesseraError, toErrorData } from '../../shared/errors.ts';

/** node-av's thin bindings and FFmpeg's constants. Its other entry points bring WebRTC and download models. */
export type FFmpeg = typeof import('node-av/lib') & typeof import('node-av/constants');

export const NO_FFMPEG = 'FFmpeg, which reads this kind of file, does not load. Install Tessera again.';

async function load(): Promise<FFmpeg> {
  try {
    const [bindings, constants] = await Promise.all([import('node-av/lib'), import('node-av/constants')]);
    bindings.Log.setLevel(constants.AV_LOG_QUIET);
    return { ...bindings, ...constants };
  } catch (error) {
    const reason = toErrorData(error).message.split('\n', 3).join(' ').replace(/\s+/g, ' ');
    throw new TesseraError('decoder-missing', `${NO_FFMPEG} (${reason})`);
  }
}

let loading: Promise<FFmpeg> | undefined;

/** The only place that may import node-av's values. */
export const loadFFmpeg = (): Promise<FFmpeg> => (loading ??= load());
