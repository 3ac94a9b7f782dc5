import { TesseraError } from './errors.ts';

/** Where street tiles come from, with `{z}`, `{x}` and `{y}` for a tile's numbers. */
export function tileAddress(): string {
  const address = process.env.TESSERA_TILES || 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
  const url = URL.parse(address);
  const isTemplate = ['{z}', '{x}', '{y}'].every((field) => address.includes(field) && !url?.host.includes(field));
  if (!isTemplate || !/^https?:$/.test(url?.protocol ?? '')) {
    throw new TesseraError('invalid-input', 'TESSERA_TILES must be a web address with {z}, {x} and {y} in its path.');
  }
  return address;
}
