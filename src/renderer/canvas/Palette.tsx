import { useQuery } from '@tanstack/react-query';
import type { ColourShare } from '../../shared/colours.ts';
import type { Source } from '../../shared/contract/query.ts';
import { paletteOf } from '../../shared/palette.ts';
import { percent } from '../search/percent.ts';
import { usePicture } from '../search/picture/usePicture.ts';
import { Button } from '../ui/Button.tsx';
import { readPixels } from '../ui/readPixels.ts';
import styles from './Colours.module.css';

const SAMPLE_SIDE = 48;

interface Props {
  source: Source;
  /** Says what a press does, before the colour's hex. */
  verb: string;
  onChoose(colour: string): void;
  /** The label of the button that takes them all. */
  all: string;
  onChooseAll(colours: ColourShare[]): void;
}

/** A photo's colours as a bar, each as wide as its share. */
export function Palette({ source, verb, onChoose, all, onChooseAll }: Props) {
  const url = usePicture(source)?.thumbnail ?? '';
  const { data: colours = [] } = useQuery({
    queryKey: ['palette', url],
    queryFn: async () => paletteOf(await readPixels(url, SAMPLE_SIDE)),
    enabled: url !== '',
  });
  return (
    <>
      <fieldset className={styles.bar} aria-label="Palette">
        {colours.map(({ colour, share }) => (
          <button
            key={colour}
            type="button"
            title={`${colour}, ${percent(share)}`}
            aria-label={`${verb} ${colour}`}
            style={{ background: colour, flexGrow: 100 * share }}
            onClick={() => onChoose(colour)}
          />
        ))}
      </fieldset>
      <Button isDisabled={colours.length === 0} onPress={() => onChooseAll(colours)}>
        {all}
      </Button>
    </>
  );
}
