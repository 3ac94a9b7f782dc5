import type { videosCalls } from '../../../shared/contract/videos.ts';
import { videoIds } from '../../library/videos.ts';
import type { EngineContext, HandlersOf } from '../context.ts';
import { videoSourceOf } from './source.ts';

export function videosHandlers(context: EngineContext): HandlersOf<typeof videosCalls> {
  return {
    'videos.ids': () => [...videoIds(context.db)],

    async 'videos.playback'({ id }) {
      const { facts, orientation } = await videoSourceOf(context, id);
      // A browser knows only the file's own orientation.
      return { duration: facts.duration, frameRate: facts.frameRate, mimeType: orientation ? null : facts.mimeType };
    },

    'videos.warmUp': () => context.workers.run('loadConverter', {}),
  };
}
