// The engine answers in order, and counting the photos of every album and tag would hold up the first thumbnails.
import { create } from 'zustand';

export const useAreCollectionsHeld = create(() => false);

export async function holdCollectionsUntil(work: Promise<unknown>): Promise<void> {
  useAreCollectionsHeld.setState(true);
  await Promise.allSettled([work]);
  useAreCollectionsHeld.setState(false);
}
