import { useCallback, useSyncExternalStore } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { type PictureKind, pictureUrl } from '../../shared/pictures.ts';
import { engine } from './client.ts';
import { callTraits } from './traits.ts';

const MAX_CACHED = 20_000;

/**
 * What tiles know of their photos. One request is under way at a time and asks only for what is still on screen, so
 * that a drag of the scrubber across the library loads nothing that it merely passes.
 */
class PhotoCache {
  readonly #photos = new Map<number, Photo>();
  readonly #fresh = new Set<number>();
  readonly #watchers = new Map<number, Set<() => void>>();
  #ahead: number[] = [];
  #changes = 0;
  #busy = false;

  constructor() {
    engine.onEvent((event) => {
      if (event.type !== 'changed' || !event.topics.some((topic) => callTraits['photos.get'].topics?.includes(topic)))
        return;
      this.#changes++;
      this.#fresh.clear();
      this.#loadStale();
    });
  }

  get(id: number): Photo | undefined {
    return this.#photos.get(id);
  }

  watch(id: number, listener: () => void): () => void {
    const listeners = this.#watchers.get(id) ?? new Set();
    this.#watchers.set(id, listeners.add(listener));
    if (!this.#fresh.has(id)) this.#loadStale();
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.#watchers.delete(id);
    };
  }

  /** Names the photos that scrolling will soon reach. */
  lookAhead(ids: number[]): void {
    this.#ahead = ids.filter((id) => !this.#photos.has(id));
    if (this.#ahead.length > ids.length / 4) this.#loadStale();
  }

  async load(ids: readonly number[]): Promise<void> {
    const wanted = ids.filter((id) => !this.#fresh.has(id));
    if (wanted.length === 0) return;
    const changes = this.#changes;
    const photos = await engine.call('photos.get', { ids: wanted });
    this.#evictOldest();
    if (changes === this.#changes) for (const id of wanted) this.#fresh.add(id);
    for (const photo of photos) {
      const known = this.#photos.get(photo.id);
      if (known && JSON.stringify(known) === JSON.stringify(photo)) continue;
      this.#photos.set(photo.id, photo);
      for (const listener of this.#watchers.get(photo.id) ?? []) listener();
    }
  }

  #evictOldest(): void {
    for (const id of this.#photos.keys()) {
      if (this.#photos.size <= MAX_CACHED) return;
      if (this.#watchers.has(id)) continue;
      this.#photos.delete(id);
      this.#fresh.delete(id);
    }
  }

  async #loadStale(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    // Lets the other tiles of this render join the request.
    await Promise.resolve();
    try {
      while (this.#ahead.length > 0 || this.#watchers.keys().some((id) => !this.#fresh.has(id))) {
        await this.load([...new Set([...this.#watchers.keys(), ...this.#ahead.splice(0)])]);
      }
    } catch {
      // The view's own query reports the failure, and the next scroll or change tries again.
    } finally {
      this.#busy = false;
    }
  }
}

export const photoCache = new PhotoCache();

/** Undefined until it has loaded. Requests from one render travel together. */
export function usePhoto(id: number | null): Photo | undefined {
  const subscribe = useCallback((listener: () => void) => (id ? photoCache.watch(id, listener) : () => {}), [id]);
  return useSyncExternalStore(subscribe, () => (id ? photoCache.get(id) : undefined));
}

export async function loadPhotos(ids: readonly number[]): Promise<Photo[]> {
  await photoCache.load(ids);
  return ids.flatMap((id) => photoCache.get(id) ?? []);
}

/** What a grid needs to place these photos. Its tiles then paint without a further request. */
export async function loadAspects(ids: readonly number[]): Promise<number[]> {
  await photoCache.load(ids);
  return ids.map((id) => {
    const photo = photoCache.get(id);
    return photo ? Math.round((1000 * photo.width) / photo.height) : 1000;
  });
}

export const photoUrl = (photo: Pick<Photo, 'id' | 'pictureKey'>, kind: PictureKind = 'thumbnail'): string =>
  pictureUrl(kind, photo.id, photo.pictureKey);
