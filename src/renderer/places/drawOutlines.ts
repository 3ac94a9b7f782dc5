import { TILE_SIZE } from '../../shared/mercator.ts';
import type { Outlines, Shape } from './outlines.ts';

/** Translucent over the land's colour, so that a tile suits both themes. */
const WATER = '#3d8fd452';
const BORDER = '#808080a0';
const STATE_BORDER = '#80808050';
const STATES_FROM_ZOOM = 4;
/** In pixels. Lines are followed a little beyond the tile, so that they join. */
const MARGIN = 2;
const MIN_STEP = 0.75;

interface Tile {
  x: number;
  y: number;
  z: number;
}

const sideOf = (at: number) => (at < -MARGIN ? 0 : at > TILE_SIZE + MARGIN ? 2 : 1);
const INSIDE = 4;

/** Leaves out steps too small to see, and runs of points that stay in one of the eight regions around the tile. */
function trace(path: Path2D, { points }: Shape, scale: number, left: number, top: number): void {
  let [drawnX, drawnY, lastX, lastY, lastRegion] = [0, 0, 0, 0, -1];
  for (let at = 0; at < points.length; at += 2) {
    const x = points[at] * scale - left;
    const y = points[at + 1] * scale - top;
    const region = sideOf(x) + 3 * sideOf(y);
    const isFar = region === INSIDE && Math.abs(x - drawnX) + Math.abs(y - drawnY) >= MIN_STEP;
    if (region !== lastRegion || isFar || at === points.length - 2) {
      if (at === 0) path.moveTo(x, y);
      else {
        if (region !== lastRegion) path.lineTo(lastX, lastY);
        path.lineTo(x, y);
      }
      drawnX = x;
      drawnY = y;
    }
    lastX = x;
    lastY = y;
    lastRegion = region;
  }
}

function pathOf(shapes: Shape[], { x, y, z }: Tile): Path2D {
  const path = new Path2D();
  const scale = TILE_SIZE * 2 ** z;
  const top = y * TILE_SIZE;
  for (const world of [-1, 0, 1]) {
    const left = x * TILE_SIZE + world * scale;
    for (const shape of shapes) {
      const overlaps = (from: number, to: number, start: number) =>
        to * scale >= start - MARGIN && from * scale <= start + TILE_SIZE + MARGIN;
      if (overlaps(shape.left, shape.right, left) && overlaps(shape.top, shape.bottom, top))
        trace(path, shape, scale, left, top);
    }
  }
  return path;
}

export function drawOutlines(outlines: Outlines, tile: Tile): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = Math.round(TILE_SIZE * devicePixelRatio);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(canvas.width / TILE_SIZE, canvas.width / TILE_SIZE);

  const sea = pathOf(outlines.land, tile);
  sea.rect(-MARGIN, -MARGIN, TILE_SIZE + 2 * MARGIN, TILE_SIZE + 2 * MARGIN);
  context.fill(sea, 'evenodd');
  context.fill(pathOf(outlines.lakes, tile), 'evenodd');
  // Tinted only now, so that a lake is no darker where it overlaps the sea.
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = WATER;
  context.fillRect(0, 0, TILE_SIZE, TILE_SIZE);

  context.globalCompositeOperation = 'source-over';
  context.lineJoin = 'round';
  context.strokeStyle = STATE_BORDER;
  if (tile.z >= STATES_FROM_ZOOM) context.stroke(pathOf(outlines.states, tile));
  context.strokeStyle = BORDER;
  context.lineWidth = tile.z >= STATES_FROM_ZOOM ? 1 : 0.6;
  context.stroke(pathOf(outlines.borders, tile));
  return canvas;
}
