// The frame at which the viewer's video stands.
import type { Source } from '../../shared/contract/query.ts';
import { attempt } from '../engine/edits.ts';
import { toast } from '../ui/toast.tsx';
import { shownSource } from './matchedFrames.tsx';
import { type Player, usePlayer } from './state.ts';

function pause({ id, element }: Player) {
  element.pause();
  return { id, seconds: element.currentTime };
}

/** Runs `use` on the pictures that show for these items, and at once unless one is a frame in the viewer. */
export function withShownSources(ids: number[], use: (sources: Source[]) => unknown): unknown {
  const { player } = usePlayer.getState();
  if (!player?.playback || ids.length !== 1 || ids[0] !== player.id) return use(ids.map(shownSource));
  return attempt('frames.import', pause(player), ({ source }) => use([source]));
}

/** If the viewer plays this item, its frame on show. */
export function shownFrameOf(id: number): HTMLVideoElement | undefined {
  const { player } = usePlayer.getState();
  return player?.id === id && player.element.readyState >= player.element.HAVE_CURRENT_DATA
    ? player.element
    : undefined;
}

const DOUBLE_CLICK_MS = 600;
/** Frames that a second press must not save again. */
const saving = new Set<string>();

export async function saveFrame(player: Player): Promise<void> {
  const frame = pause(player);
  const key = JSON.stringify(frame);
  if (saving.has(key)) return;
  saving.add(key);
  const saved = await attempt('frames.save', frame);
  setTimeout(() => saving.delete(key), DOUBLE_CLICK_MS);
  if (saved) toast(`Saved beside the video as ${saved.name}`);
}
