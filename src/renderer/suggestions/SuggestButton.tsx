import { Sparkles } from 'lucide-react';
import { commands } from '../../shared/commands.ts';
import { keyLabel } from '../commands/keys.ts';
import { useCommands } from '../commands/registry.ts';
import { useView } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { countOf } from '../ui/format.ts';
import styles from './Suggestions.module.css';
import { reviewTag } from './teaching.tsx';
import { useNewCounts } from './useNewCounts.ts';

function ForTag({ tagId }: { tagId: number }) {
  const count = useNewCounts()(tagId);
  const label = count > 0 ? countOf(count, 'new suggestion') : 'Suggest more';
  useCommands({ reviewSuggestions: { run: () => reviewTag(tagId) } }, 'view');
  return (
    <Button
      variant={count > 0 ? 'primary' : 'plain'}
      icon={Sparkles}
      aria-label={label}
      aria-keyshortcuts={keyLabel(commands.reviewSuggestions.key)}
      onPress={() => reviewTag(tagId)}
    >
      <span className={styles.roomy}>{label}</span>
    </Button>
  );
}

/** In the header of a tag's photos. */
export function SuggestButton() {
  const { tagIds } = useView().filter;
  return tagIds?.length === 1 ? <ForTag tagId={tagIds[0]} /> : null;
}
