import { Palette } from './Palette.tsx';
import { searchColours } from './views.ts';

/** For Details: a photo's palette, where a click searches by one colour or by all. */
export function PhotoColours({ id }: { id: number }) {
  return (
    <Palette
      source={{ photoId: id }}
      verb="Find photos in"
      onChoose={(colour) => searchColours([{ colour, share: 1 }])}
      all="Find photos in these colours"
      onChooseAll={searchColours}
    />
  );
}
