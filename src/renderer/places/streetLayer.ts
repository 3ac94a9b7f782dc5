import { type Coords, type DoneCallback, GridLayer } from 'leaflet';
import pLimit from 'p-limit';
import { pictureUrl } from '../../shared/pictures.ts';

/** A browser gives a site six connections. Tiles that wait for a slow network must not take them all. */
const limit = pLimit(2);

/** The engine fetches the tiles, since the page itself may reach no other site. */
export function streetLayer(onAnswer: (hasFailed: boolean) => void): GridLayer {
  function createTile({ x, y, z }: Coords, done: DoneCallback): HTMLElement {
    const image = new Image();
    image.alt = '';
    limit(async () => {
      // The map has moved on, or was closed.
      if (!image.isConnected) return;
      image.src = pictureUrl('tile', `${z}-${x}-${y}`);
      const error = await image.decode().catch((failure: Error) => failure);
      if (!image.isConnected) return;
      onAnswer(error !== undefined);
      done(error ?? undefined, image);
    });
    return image;
  }
  return Object.assign(new GridLayer({ zIndex: 2, updateWhenIdle: true, updateWhenZooming: false }), { createTile });
}
