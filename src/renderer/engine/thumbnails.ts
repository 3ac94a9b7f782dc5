import { useCallback, useSyncExternalStore } from 'react';
import type { Photo } from '../../shared/contract/browse.ts';
import { MAX_THUMBNAILS } from '../../shared/limits.ts';
import { engine } from './client.ts';
import { photoCache, photoUrl } from './photos.ts';

/** Some twenty screens, and 30 MB. */
const MAX_CACHED = 800;

/**
 * Thumbnails come many to a call, as data URLs: a request for each would cost twice as much as all else that it takes
 * to paint them. One call is under way at a time, and asks only for what is still on screen.
 */
class ThumbnailCache {
  /** By the thumbnail's own address, the least recently shown first. */
  readonly #sources = new Map<string, string>();
  readonly #watchers = new Map<string, { id: number; listeners: Set<() => void> }>();
  #ahead: readonly number[] = [];
  #loading: Promise<void> | undefined;

  get(url: string): string | undefined {
    return this.#sources.get(url);
  }

  watch(url: string, id: number, listener: () => void): () => void {
    const watcher = this.#watchers.get(url) ?? { id, listeners: new Set() };
    watcher.listeners.add(listener);
    this.#watchers.set(url, watcher);
    if (!this.#sources.has(url)) this.#loadMissing();
    return () => {
      watcher.listeners.delete(listener);
      if (watcher.listeners.size === 0) this.#watchers.delete(url);
      const source = this.#sources.get(url);
      if (source && this.#sources.delete(url)) this.#sources.set(url, source);
    };
  }

  /** Names the photos that are about to show. Their thumbnails then load while their rows do. */
  lookAhead(ids: readonly number[]): void {
    this.#ahead = ids;
    this.#loadMissing();
  }

  /** Resolves when all that has been asked for is there, or has failed. */
  async loaded(): Promise<void> {
    await this.#loading;
  }

  #holds(id: number): boolean {
    const photo = photoCache.get(id);
    return photo !== undefined && this.#sources.has(photoUrl(photo));
  }

  #store(url: string, source: string): void {
    if (this.#sources.has(url)) return;
    this.#sources.set(url, source);
    for (const listener of this.#watchers.get(url)?.listeners ?? []) listener();
  }

  #evictOldest(): void {
    for (const url of this.#sources.keys()) {
      if (this.#sources.size <= MAX_CACHED) return;
      if (!this.#watchers.has(url)) this.#sources.delete(url);
    }
  }

  /** Says whether there was anything to load. */
  async #loadBatch(): Promise<boolean> {
    const awaited = [...this.#watchers].filter(([url]) => !this.#sources.has(url)).slice(0, MAX_THUMBNAILS);
    const ahead = this.#ahead.filter((id) => !this.#holds(id));
    const ids = [...new Set([...awaited.map(([, { id }]) => id), ...ahead])].slice(0, MAX_THUMBNAILS);
    this.#ahead = ahead.filter((id) => !ids.includes(id));
    if (ids.length === 0) return false;
    const thumbnails = await engine.call('photos.thumbnails', { ids }).catch(() => []);
    this.#evictOldest();
    for (const thumbnail of thumbnails) this.#store(photoUrl(thumbnail), thumbnail.dataUrl);
    // At its own address a thumbnail that has been lost is made again, and a failure shows on its tile.
    for (const [url] of awaited) this.#store(url, url);
    return true;
  }

  #loadMissing(): void {
    this.#loading ??= this.#loadBatches();
  }

  async #loadBatches(): Promise<void> {
    // Lets the other tiles of this render join the call.
    await Promise.resolve();
    while (await this.#loadBatch());
    this.#loading = undefined;
  }
}

export const thumbnailCache = new ThumbnailCache();

/** For an image's `src`. Undefined until it has loaded. */
export function useThumbnail(photo: Pick<Photo, 'id' | 'pictureKey'> | undefined): string | undefined {
  const [id, url] = photo ? [photo.id, photoUrl(photo)] : [0, ''];
  const subscribe = useCallback(
    (listener: () => void) => (url ? thumbnailCache.watch(url, id, listener) : () => {}),
    [url, id],
  );
  return useSyncExternalStore(subscribe, () => thumbnailCache.get(url));
}
